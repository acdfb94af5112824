package eval

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"kalah/ai/packed"
	"kalah/game"
)

func TestWeightsSurviveEncoding(t *testing.T) {
	var file bytes.Buffer
	name, net := Name{game.Standard, Value}, Trained(game.Standard, Value)
	if err := name.Encode(&file, net); err != nil {
		t.Fatal(err)
	}
	if read, err := name.Decode(file.Bytes()); err != nil || !reflect.DeepEqual(read, net) {
		t.Errorf("the weights changed: %v", err)
	}
	if _, err := name.Decode(append(file.Bytes(), 0)); err == nil {
		t.Error("a file of the wrong size was accepted")
	}
	if _, err := (Name{game.Avalanche, Value}).Decode(file.Bytes()); err == nil {
		t.Error("another rule's file was accepted")
	}
}

func TestNoHiddenSumCanOverflow(t *testing.T) {
	for name, load := range embedded {
		for _, block := range load() {
			for _, rows := range &block.In {
				for _, row := range &rows {
					if slices.Min(row[:]) < -InputMost || slices.Max(row[:]) > InputMost {
						t.Fatalf("%v has the weights %v", name, row)
					}
				}
			}
		}
	}
}

func TestCostsAddAsWork(t *testing.T) {
	cost := func(nodes float64) Cost { return Cost(math.Log(nodes) * Nat) }
	for _, nodes := range [][2]float64{{1, 1}, {3, 100}, {1e6, 0.2}, {700, 500}} {
		if got := math.Exp(float64(cost(nodes[0]).And(cost(nodes[1]))) / Nat); math.Abs(got/(nodes[0]+nodes[1])-1) > 0.01 {
			t.Errorf("%v nodes add up to %.2f", nodes, got)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	net, row := Trained(game.Standard, Value), packed.NewRow([packed.Pits]int{4, 4, 4, 4, 4, 4})
	var batch Batch
	for i := range batch.In {
		batch.In[i] = ValueInput(row, row, 48)
	}
	for b.Loop() {
		net.Run(&batch, len(batch.In))
	}
}
