package train

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

func TestASeedDecidesARunThatLearns(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: trains for a few seconds")
	}
	var models [2]*eval.Model
	for i := range models {
		var valueLosses []float64
		models[i] = eval.NewModel()
		err := Run(t.Context(), models[i], Options{Seed: 5, EndgameSeeds: 8, ValueRounds: 3, CostRounds: 1,
			Progress: func(stage string, _, _ int, loss float64) {
				if stage == "value" {
					valueLosses = append(valueLosses, loss)
				}
			}})
		if err != nil || valueLosses[2] >= valueLosses[0] {
			t.Fatalf("the errors were %v: %v", valueLosses, err)
		}
	}
	if !reflect.DeepEqual(models[0], models[1]) || reflect.DeepEqual(models[0].Cost, eval.NewModel().Cost) {
		t.Error("one seed gave two models, or an empty one")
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
