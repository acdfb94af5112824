package endgame

import (
	"iter"
	"math/bits"

	"kalah/ai/packed"
	"kalah/game"
)

// Most moves change the mover's row whatever the opponent's is, and the
// opponent's row in one of a few ways. Each half is therefore worked out once
// for the thousands of rows that it meets.

// effect is what a move does to the opponent's row and to the turn.
type effect uint8

const (
	quiet effect = iota // banks nothing, so it stays in its layer
	// Each of the next four is followed by one effect for each pit of the opponent.
	declines    = quiet                  // is quiet, as that pit is empty
	captures    = declines + packed.Pits // captures that pit
	spills      = captures + packed.Pits // passes the store once, and sows as far as that pit
	lapCaptures = spills + packed.Pits   // sows the whole row, and then captures that pit

	extraTurn = lapCaptures + packed.Pits + 1 // ends in the store without passing it
	unplanned = extraTurn + 1                 // banks, but depends too much on the opponent's row
)

// plan yields the effects of a row's moves, each with the rank of the row that it
// leaves the mover. An unplanned move comes with its pit instead.
func plan(row packed.Row, rule game.Rule) iter.Seq2[effect, uint64] {
	return func(yield func(effect, uint64) bool) {
		for pits, more := row.Occupied(), true; pits != 0 && more; pits &= pits - 1 {
			pit := bits.TrailingZeros(pits) + 1
			sowing := row.Sow(pit)
			own, spill, banked := sowing.Spread(row, 0)
			again, threatened := sowing.Again(), effect(sowing.Threatens(own))
			taken, _, _ := sowing.Capture(own, 0, game.EmptyCapture)
			if rule == game.Avalanche {
				own, spill, banked, again = packed.Play(row, 0, pit, rule)
				threatened = 0
			}

			switch {
			case spill != 0 && (rule == game.Avalanche || banked > 1):
				more = yield(unplanned, uint64(pit))
			case spill != 0 && threatened > 0:
				more = yield(lapCaptures+threatened, rankOf(taken))
			case spill != 0:
				more = yield(spills+effect(spill.Total()), rankOf(own))
			case again:
				more = yield(extraTurn, rankOf(own))
			case threatened == 0:
				more = yield(quiet, rankOf(own))
			default:
				more = yield(captures+threatened, rankOf(taken)) && (rule != game.Standard || yield(declines+threatened, rankOf(own)))
			}
		}
	}
}

// on returns what a capture or a spill makes of the opponent's row, and how many
// seeds leave the mover's. It reports false if the rule declines the capture.
func (e effect) on(opponent packed.Row, rule game.Rule) (_ packed.Row, spent int, ok bool) {
	pits, sown, taken := opponent.Pits(), 0, 0
	switch {
	case e > lapCaptures:
		sown, taken, spent = packed.Pits, int(e-lapCaptures), packed.Pits+2
	case e > spills:
		sown = int(e - spills)
		spent = sown + 1
	default:
		taken, spent = int(e-captures), 1
	}
	for i := range sown {
		pits[i]++
	}
	if ok = taken == 0 || pits[taken-1] > 0 || rule != game.Standard; taken > 0 {
		pits[taken-1] = 0
	}
	return packed.NewRow(pits), spent, ok
}

// link is one planned move: the rank of a row, and what plan yields with it.
type link struct{ row, to uint32 }

// side is every row with one total, in rank order, and their moves by effect.
type side struct {
	seeds int
	rows  []packed.Row
	moves [unplanned + 1][]link
}

func planSide(seeds int, rule game.Rule) *side {
	s := &side{seeds: seeds, rows: rowsWith(seeds)}
	for i, row := range s.rows {
		for e, to := range plan(row, rule) {
			s.moves[e] = append(s.moves[e], link{uint32(i), uint32(to)})
		}
	}
	return s
}

// allowsQuiet reports whether a quiet effect, or one that declines, happens against this row.
func allowsQuiet(e effect, opponent packed.Row) bool {
	return e == quiet || opponent.Seeds(int(e-declines)) == 0
}
