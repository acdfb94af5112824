package endgame

import (
	"math/bits"

	"kalah/ai/packed"
	"kalah/game"
)

// Most moves change the mover's row whatever the opponent's is, and the
// opponent's row in one of a few ways. The index that such a move leads to is
// then a sum of two parts, each worked out once for the thousands of rows that
// it meets.

// effect is what a move does to the opponent's row and to the turn.
type effect uint8

const (
	quiet     effect = iota // banks nothing, so it stays in its layer
	extraTurn               // ends in the store without passing it
	// The next three are followed by one effect for each pit of the opponent.
	captures = extraTurn              // captures that pit
	declines = captures + packed.Pits // is quiet, as that pit is empty
	spills   = declines + packed.Pits // passes the store once, and sows as far as that pit
	effects  = spills + packed.Pits + 1
)

// tileSize is the side of the squares that a sweep takes at a time, so that it
// reads the slabs, most of them by columns, from the processor's cache. A row's
// number in its tile is one byte of a target.
const tileSize = 1 << 8

// tile is some consecutive rows with one total, planned against rows with another.
type tile struct {
	rows        []rowPlan
	rank        uint64 // of the first row
	slab, width uint64 // the start of the slab in which these rows move, and its entries for each
	floor       int    // of that slab
	// targets holds the opponent's part of each effect, for when these rows are the opponent's.
	targets [effects][]target
	// quietMoves holds the mover's part of these rows' quiet moves, by the pit
	// that must be empty for them to be quiet, or 0.
	quietMoves [packed.Pits + 1][]target
}

// start returns the index of row i to move against the opponent's row of rank 0.
func (t *tile) start(i int) uint64 { return t.slab + (t.rank+uint64(i))*t.width }

// target is one part of a code's address in bits, for one row of a tile. The move
// gains base minus the code, or base plus the code after an extra turn.
//
//	bits  63-16  15-8  7-0
//	      part   base  row in the tile
type target uint64

func (t *Table) newTarget(index uint64, base, row int) target {
	return target(index*t.codes.bits<<16 | uint64(base<<8|row))
}

// rowPlan is a row's moves.
type rowPlan struct {
	row packed.Row
	// banking moves lead to earlier layers. Unplanned pits, which also bank, depend
	// too much on the opponent's row and are played out against each.
	banking, quiet []plannedMove
	unplanned      []int
}

type plannedMove struct {
	offset uint64 // the mover's part of the index
	effect effect
}

// planTile plans rows that hold ownSeeds each, against rows of otherSeeds.
func (t *Table) planTile(rows []packed.Row, ownSeeds, otherSeeds int) *tile {
	planned := &tile{
		rows: make([]rowPlan, len(rows)), rank: rankOf(rows[0]),
		slab: slabStart[ownSeeds][otherSeeds], width: rowCounts[otherSeeds], floor: int(t.floors[ownSeeds][otherSeeds]),
	}
	for i, row := range rows {
		plan := &planned.rows[i]
		plan.row = row
		for pits := row.Occupied(); pits != 0; pits &= pits - 1 {
			plan.add(bits.TrailingZeros(pits)+1, t.rule, otherSeeds)
		}
		for _, move := range plan.quiet {
			empty := max(int(move.effect)-int(declines), 0)
			base := ownSeeds + otherSeeds - int(t.floors[otherSeeds][ownSeeds])
			planned.quietMoves[empty] = append(planned.quietMoves[empty], t.newTarget(move.offset, base, i))
		}
		t.planTargets(planned, i, otherSeeds)
	}
	return planned
}

func (p *rowPlan) add(pit int, rule game.Rule, otherSeeds int) {
	sowing := p.row.Sow(pit)
	own, spill, banked := sowing.Spread(p.row, 0)
	again, threatened := sowing.Again(), effect(sowing.Threatens(own))
	if rule == game.Avalanche {
		own, spill, banked, again = packed.Play(p.row, 0, pit, rule)
		threatened = 0
	}

	switch {
	case spill != 0 && (rule == game.Avalanche || banked > 1 || threatened > 0):
		p.unplanned = append(p.unplanned, pit)
	case spill != 0:
		p.banking = append(p.banking, plannedMove{rankOf(own), spills + effect(spill.Total())})
	case again:
		p.banking = append(p.banking, plannedMove{rankOf(own) * rowCounts[otherSeeds], extraTurn})
	case threatened == 0:
		p.quiet = append(p.quiet, plannedMove{rankOf(own), quiet})
	default:
		taken, _, _ := sowing.Capture(own, 0, game.EmptyCapture)
		p.banking = append(p.banking, plannedMove{rankOf(taken), captures + threatened})
		if rule == game.Standard {
			p.quiet = append(p.quiet, plannedMove{rankOf(own), declines + threatened})
		}
	}
}

// planTargets adds what each effect does to a tile's row, when the mover has so many seeds.
func (t *Table) planTargets(planned *tile, i, moverSeeds int) {
	row := planned.rows[i].row
	seeds := row.Total()
	// pass plans a move after which it is this row's turn, against kept seeds.
	pass := func(e effect, after packed.Row, kept int) {
		if total := after.Total(); kept >= 0 {
			index := slabStart[total][kept] + rankOf(after)*rowCounts[kept]
			planned.targets[e] = append(planned.targets[e], t.newTarget(index, seeds+moverSeeds-int(t.floors[total][kept]), i))
		}
	}

	pass(quiet, row, moverSeeds)
	planned.targets[extraTurn] = append(planned.targets[extraTurn],
		t.newTarget(slabStart[moverSeeds-1][seeds]+rankOf(row), 1+int(t.floors[moverSeeds-1][seeds]), i))
	spilled := row.Pits()
	for pit := 1; pit <= packed.Pits; pit++ {
		emptied := row.Pits()
		if emptied[pit-1] = 0; row.Seeds(pit) == 0 && t.rule == game.Standard {
			pass(declines+effect(pit), row, moverSeeds)
		} else {
			pass(captures+effect(pit), packed.NewRow(emptied), moverSeeds-1)
		}
		spilled[pit-1]++
		pass(spills+effect(pit), packed.NewRow(spilled), moverSeeds-1-pit)
	}
}
