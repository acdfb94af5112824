//go:build !purego

package eval

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/sys/cpu"

	"kalah/ai/packed"
	"kalah/game"
)

func TestAVX2EqualsPortable(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("skipped: this processor has no AVX2")
	}
	checkAgainstPortable(t, runAVX2)
}

func TestAVX512EqualsPortable(t *testing.T) {
	if !cpu.X86.HasAVX512BW {
		t.Skip("skipped: this processor has no AVX-512")
	}
	checkAgainstPortable(t, runAVX512)
}

// checkAgainstPortable compares a version of Run with the definition, on the
// trained weights and on random ones, whose sums overflow.
func checkAgainstPortable(t *testing.T, run func(Net, *Batch, int)) {
	random := rand.New(rand.NewPCG(1, 2))
	wild := make(Net, 2)
	for _, row := range wild.rows() {
		for i := range row {
			row[i] = int16(random.Uint32())
		}
	}
	for _, net := range []Net{wild, wild[:1], Trained(game.Standard, Value), Trained(game.EmptyCapture, ProofCost)} {
		for range 500 {
			var got Batch
			for i := range got.In {
				for shift := 0; shift < 64; shift += 8 {
					got.In[i].own |= packed.Row(random.IntN(Counts)) << shift
					got.In[i].other |= packed.Row(random.IntN(Counts)) << shift
				}
			}
			want, count := got, 1+random.IntN(len(got.In))
			run(net, &got, count)
			if runPortable(net, &want, count); got != want {
				t.Fatalf("got %v, want %v", got.Out, want.Out)
			}
		}
	}
}
