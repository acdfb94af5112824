package search

import (
	"testing"

	"kalah/ai/eval"
)

func TestAmongEqualsOnlyAProofChangesTheOrder(t *testing.T) {
	move := func(pit uint8, least int) rootMove {
		return rootMove{node: node{pit: pit}, estimate: 10 * eval.Seed, least: least, most: 20}
	}
	r := rootMoves{count: 3}
	copy(r.all[:], []rootMove{move(1, 0), move(2, 9), move(3, 10)})
	r.sort()
	if got := [3]uint8{r.all[0].pit, r.all[1].pit, r.all[2].pit}; got != [3]uint8{3, 1, 2} {
		t.Errorf("the order is %v", got)
	}
}
