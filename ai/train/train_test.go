package train

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"kalah/ai/eval"
	"kalah/ai/packed"
	"kalah/game"
	"kalah/game/gametest"
)

func trained(t *testing.T, role eval.Role, rounds int) eval.Net {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: trains for a few seconds")
	}
	net, err := Run(t.Context(), Options{Name: eval.Name{Role: role}, Seed: 5, Tables: []int{8}, Rounds: rounds, Progress: func(int, float64) {}})
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func TestASeedDecidesARun(t *testing.T) {
	for _, role := range []eval.Role{eval.Value, eval.ProofCost} {
		if net := trained(t, role, 1); !reflect.DeepEqual(net, trained(t, role, 1)) || reflect.DeepEqual(net, eval.Name{Role: role}.New()) {
			t.Errorf("one seed gave two %s networks, or an empty one", role)
		}
	}
}

func TestTheValueNetworkLearns(t *testing.T) {
	// The distance is from the embedded network, which has trained far longer.
	distance := func(net eval.Net) (sum float64) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			own, other := packed.Facing(gametest.Position(random, packed.Pits, 12))
			batch := eval.Batch{In: [packed.Pits]eval.Input{eval.ValueInput(own, other, (own + other).Total())}}
			want := batch
			net.Run(&batch, 1)
			eval.Trained(game.Standard, eval.Value).Run(&want, 1)
			sum += math.Abs(float64(batch.Out[0][0]-want.Out[0][0])) / eval.OutputOne
		}
		return sum
	}
	if before, after := distance(eval.Name{Role: eval.Value}.New()), distance(trained(t, eval.Value, 3)); after > 0.9*before {
		t.Errorf("training took the error from %.0f to %.0f", before, after)
	}
}

func TestTheExportedNetworkEqualsTheTrainedOne(t *testing.T) {
	net, exported := newNetwork(2, rand.New(rand.NewPCG(1, 1))), make(eval.Net, 2)
	net.export(exported)
	p := newPass(net)
	for _, pits := range [][packed.Pits]int{{4, 4, 4, 4, 4, 4}, {0, 30, 1, 0, 13, 2}, {1}} {
		var batch eval.Batch
		own, other := packed.NewRow(pits), packed.NewRow([packed.Pits]int{1, 2, 3, 4, 5, 6})
		batch.In[0] = eval.ValueInput(own, other, (own + other).Total())
		exported.Run(&batch, 1)
		p.forward(batch.In[0])
		for i, want := range p.outputs {
			if got := float64(batch.Out[0][i]) / eval.OutputOne; math.Abs(got-float64(want)) > 0.02 {
				t.Errorf("%v: output %d is %.3f, not %.3f", pits, i, got, want)
			}
		}
	}
}
