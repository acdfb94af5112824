package endgame

import (
	"math/bits"
	"slices"

	"kalah/ai/packed"
)

// bandRows is how many rows are transposed together: a cache line of gains.
const bandRows = 64

// sweep fills the pair of slabs in which one row has fewer seeds and the other
// has more. Both grids have a line for each row of few, across the rows of many.
type sweep struct {
	*Table
	few, many         *side
	fewMove, manyMove grid // the mover's best gain so far
	// allowing has, for each quiet effect, a mask of the rows of many that allow it.
	allowing [declines + packed.Pits + 1]gains
	scratch  gains
	hold     func() bool // waits for a core, and reports whether to go on
}

func gridSize(fewer, more int) int {
	return padded(int(rowCounts[fewer])) * padded(int(rowCounts[more]))
}

// newSweep keeps its two grids in the cells.
func (t *Table) newSweep(fewer, more int, cells gains) *sweep {
	width, size := padded(int(rowCounts[more])), gridSize(fewer, more)
	s := &sweep{
		Table: t, few: planSide(fewer, t.rule), many: planSide(more, t.rule),
		fewMove: grid{cells[:size], width}, manyMove: grid{cells[size : 2*size], width},
		scratch: make(gains, width),
	}
	for e := range s.allowing {
		s.allowing[e] = make(gains, width)
		for j, row := range s.many.rows {
			if allowsQuiet(effect(e), row) {
				s.allowing[e][j] = 0xff
			}
		}
	}
	return s
}

// Reading the table across its lines would take most of a build's time. An extra
// turn is read along a line with the mover's row fixed, and any other move with
// the opponent's fixed. So begin tries the moves that want a fixed row of many,
// and finishLines tries the rest.

func (s *sweep) newBand() grid {
	width := padded(len(s.few.rows))
	return grid{make(gains, bandRows*width), width}
}

func (s *sweep) begin() (ok bool) {
	fewMove, manyMove, first := s.newBand(), s.newBand(), 0
	for rows := range slices.Chunk(s.many.rows, bandRows) {
		if !s.hold() {
			return false
		}
		clear(fewMove.cells)
		clear(manyMove.cells)
		for j, row := range rows {
			s.tryPassing(fewMove.line(j), s.few, row)
			s.tryExtraTurns(manyMove.line(j), row, s.few)
		}
		fewMove.transpose(s.fewMove.from(first), len(rows), fewMove.width)
		manyMove.transpose(s.manyMove.from(first), len(rows), manyMove.width)
		first += len(rows)
	}
	return true
}

// finishLines leaves each line of manyMove flipped, as the quiet moves of later rows want it.
func (s *sweep) finishLines() (ok bool) {
	seeds := s.few.seeds + s.many.seeds
	for i, row := range s.few.rows {
		if !s.hold() {
			return false
		}
		own, replies := s.fewMove.line(i), s.manyMove.line(i)
		s.tryExtraTurns(own, row, s.many)
		s.resolve(own, func(other packed.Row) int { return s.bestBanking(row, other) })
		for e, to := range plan(row, s.rule) {
			if int(e) < len(s.allowing) {
				own.raise(s.manyMove.line(int(to)), s.allowing[e])
			}
		}
		s.writeLine(row, s.many, own)

		s.tryPassing(replies, s.many, row)
		s.resolve(replies, func(other packed.Row) int { return s.bestBanking(other, row) })
		own.flip(own, seeds)
		for e := range effect(len(s.allowing)) {
			if allowsQuiet(e, row) {
				replies.raiseBy(s.many.moves[e], own)
			}
		}
		replies.flip(replies, seeds)
	}
	return true
}

func (s *sweep) writeColumns() (ok bool) {
	band, first := s.newBand(), 0
	for rows := range slices.Chunk(s.many.rows, bandRows) {
		if !s.hold() {
			return false
		}
		s.manyMove.from(first).transpose(band, band.width, len(rows))
		band.cells.flip(band.cells, s.few.seeds+s.many.seeds)
		for j, row := range rows {
			s.writeLine(row, s.few, band.line(j))
		}
		first += len(rows)
	}
	return true
}

// tryPassing tries every banking move that passes the turn, for all movers against one opponent.
func (s *sweep) tryPassing(best gains, movers *side, opponent packed.Row) {
	for e := captures + 1; e < extraTurn; e++ {
		if moves := movers.moves[e]; len(moves) > 0 {
			if after, spent, ok := e.on(opponent, s.rule); ok {
				best.raiseBy(moves, s.readLine(after.Total(), rankOf(after), movers.seeds-spent, -1, movers.seeds+opponent.Total()))
			}
		}
	}
	for _, move := range movers.moves[unplanned] {
		best[move.row] = max(best[move.row], uint8(s.gainBy(movers.rows[move.row], opponent, int(move.to))))
	}
}

// tryExtraTurns tries one row's moves into the store, against all opponents.
func (s *sweep) tryExtraTurns(best gains, mover packed.Row, opponents *side) {
	for e, to := range plan(mover, s.rule) {
		if e == extraTurn {
			best.raise(s.readLine(mover.Total()-1, to, opponents.seeds, +1, 1), s.allowing[quiet])
		}
	}
}

// resolve works out the gains of a line that are unknown, given the row of many.
func (s *sweep) resolve(line gains, gain func(packed.Row) int) {
	for at := 0; at < len(line); at += lanes {
		for marks := line.word(at) & (unknown * each); marks != 0; marks &= marks - 1 {
			if j := at + bits.TrailingZeros64(marks)/8; j < len(s.many.rows) {
				line[j] = uint8(gain(s.many.rows[j]))
			}
		}
	}
}

// bestBanking returns the best gain by a move that leads to an earlier layer.
func (t *Table) bestBanking(own, other packed.Row) (best int) {
	for pits := own.Occupied(); pits != 0; pits &= pits - 1 {
		pit := bits.TrailingZeros(pits) + 1
		if _, _, banked, _ := packed.Play(own, other, pit, t.rule); banked > 0 {
			best = max(best, t.gainBy(own, other, pit))
		}
	}
	return best
}

// readLine returns base plus sign times the gain of one row, given by its seeds and
// rank, against every row with otherSeeds. The next call overwrites it.
func (s *sweep) readLine(seeds int, rank uint64, otherSeeds, sign, base int) gains {
	count := rowCounts[otherSeeds]
	line := s.scratch[:padded(int(count))]
	s.codes.read(slabStart[seeds][otherSeeds]+rank*count, line, sign, base+sign*int(s.floors[seeds][otherSeeds]))
	return line
}

func (s *sweep) writeLine(mover packed.Row, opponents *side, line gains) {
	seeds, count := mover.Total(), rowCounts[opponents.seeds]
	s.codes.write(slabStart[seeds][opponents.seeds]+rankOf(mover)*count, count, line, s.floors[seeds][opponents.seeds])
}
