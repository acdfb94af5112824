package search

import (
	"testing"

	"kalah/ai/eval"
)

func TestAmongEqualsOnlyAProofChangesTheOrder(t *testing.T) {
	var r RootMoves
	for i, least := range []int{0, 9, 10} {
		r.Add(RootMove{Pit: i + 1, Estimate: 10 * eval.Seed, Least: least, Most: 20})
	}
	r.Sort()
	if got := [3]int{r.all[0].Pit, r.all[1].Pit, r.all[2].Pit}; got != [3]int{3, 1, 2} {
		t.Errorf("the order is %v", got)
	}
}
