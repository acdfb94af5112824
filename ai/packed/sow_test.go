package packed

import (
	"math/rand/v2"
	"testing"

	"kalah/game"
	"kalah/game/gametest"
)

func TestThePackedMoveEqualsTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		p := gametest.Position(random, Pits, MaxSeeds)
		before, opposing := Facing(p)
		for pit := 1; pit <= Pits; pit++ {
			if occupied := before.Occupied()>>(pit-1)&1 == 1; occupied != p.CanPlay(pit) {
				t.Fatalf("%s: pit %d is occupied: %t", p, pit, occupied)
			} else if !occupied {
				continue
			}
			for _, rule := range game.Rules {
				own, other, banked, again := Play(before, opposing, pit, rule)
				got, want := Position(own, other), p.Play(pit, rule)
				if got.Rows[game.South] != want.After.Rows[p.Turn] || got.Rows[game.North] != want.After.Rows[p.Turn.Other()] ||
					got.Lead(game.South)+banked != want.After.Lead(p.Turn)-p.Lead(p.Turn) ||
					Ended(own, other) != want.After.Over() || !got.Over() && again != want.ExtraTurn {
					t.Fatalf("%s, pit %d, %s: got %s with %d banked, want %s", p, pit, rule, got, banked, want.After)
				}
			}
		}
	}
}
