package endgame

import "kalah/ai/packed"

// rowPlan is everything about a row's moves that does not depend on how the
// opponent's seeds lie, worked out once for the thousands of rows that it faces.
type rowPlan struct {
	row   packed.Row
	rank  uint64
	start uint64 // index of this row to move against the opponent's row of rank 0

	plainCount, aloneCount int
	plain                  [packed.Pits]plainMove
	alone                  [packed.Pits]*packed.Sowing // moves that may capture

	rankAfter [32]uint32 // this row's rank once the opponent has sown so many seeds into it
}

// plainMove cannot capture. It leads to the entry at start + stride × the
// opponent's new rank, and gains base + sign × that entry.
type plainMove struct {
	start      uint64
	stride     uint32
	spilled    uint8
	base, sign int8
}

// spills holds what a sowing adds to the opponent's row, by the seeds added.
var spills = func() (spills [MaxSeeds + 1]packed.Row) {
	for seeds := 1; seeds <= packed.MaxSeeds; seeds++ {
		row := packed.NewRow([packed.Pits]int{packed.Pits - 1: seeds})
		if _, spill, _ := row.Sow(packed.Pits).Spread(row, 0); spill.Total() < len(spills) {
			spills[spill.Total()] = spill
		}
	}
	return spills
}()

// planRows plans rows that hold ownSeeds each, against rows of otherSeeds.
func planRows(ownSeeds, otherSeeds int, rows []packed.Row) []rowPlan {
	plans := make([]rowPlan, len(rows))
	for i, row := range rows {
		plan := &plans[i]
		plan.row, plan.rank = row, rank(row.RunningTotals())
		plan.start = slabStart[ownSeeds][otherSeeds] + plan.rank*rowCounts[otherSeeds]
		for spilled, spill := range spills[:otherSeeds] {
			plan.rankAfter[spilled] = uint32(rank((row + spill).RunningTotals()))
		}
		for pit := 1; pit <= packed.Pits; pit++ {
			if row.Seeds(pit) > 0 {
				plan.add(row.Sow(pit), otherSeeds)
			}
		}
	}
	return plans
}

func (p *rowPlan) add(sowing *packed.Sowing, otherSeeds int) {
	own, spill, banked := sowing.Spread(p.row, 0)
	if sowing.EndsAlone(own) {
		p.alone[p.aloneCount] = sowing
		p.aloneCount++
		return
	}

	kept, theirs := own.Total(), otherSeeds+spill.Total()
	move := plainMove{spilled: uint8(spill.Total())}
	if ownRank := rank(own.RunningTotals()); sowing.Again() {
		move.start, move.stride = slabStart[kept][theirs]+ownRank*rowCounts[theirs], 1
		move.base, move.sign = int8(banked), 1
	} else {
		move.start, move.stride = slabStart[theirs][kept]+ownRank, uint32(rowCounts[kept])
		move.base, move.sign = int8(banked+kept+theirs), -1
	}
	p.plain[p.plainCount] = move
	p.plainCount++
}
