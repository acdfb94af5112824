package general

import (
	"math/rand/v2"
	"testing"

	"kalah/game"
	"kalah/game/gametest"
)

// decode reads an exact key back into its rows and rule.
func decode(k key) (own, other []int, rule game.Rule) {
	var rows [2][]int
	seeds, pits := 0, 0
	for at := range uint(exactKeyBits) {
		if k.low>>at&1|uint64(k.high)>>(at-64)&1 == 0 {
			seeds++
			continue
		}
		rows[pits%2] = append(rows[pits%2], seeds)
		seeds, pits = 0, pits+1
	}
	return rows[0], rows[1], game.Rule(k.high >> ruleShift & 3)
}

func TestAnExactKeyHoldsTheWholePosition(t *testing.T) {
	random, exact, long := rand.New(rand.NewPCG(1, 2)), 0, 0
	for i := range 20_000 {
		n, rule := newRoot(gametest.Position(random, 1+i%game.MaxPits, 120)), game.Rules[random.IntN(len(game.Rules))]
		if n.setKey(rule); !n.key.isExact() {
			long++
			continue
		}
		exact++
		own, other, keyRule := decode(n.key)
		if keyRule != rule || game.NewPosition(own, other, game.South) != game.NewPosition(n.Row(n.Turn), n.Row(n.Turn.Other()), game.South) {
			t.Fatalf("%s, %s: its key says %v, %v, %s", n.Position, rule, own, other, keyRule)
		}
	}
	if min(exact, long) < 1000 {
		t.Errorf("%d keys were exact and %d long", exact, long)
	}
}
