package endgame

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"kalah/ai/pool"
)

// The table is built by retrograde analysis, fewest seeds first. A move that
// banks seeds leads to an earlier layer. One that banks nothing stays in the
// mover's row and lowers its rank, so it leads to an earlier entry of the slab
// with the two totals swapped. Each such pair of slabs is therefore filled by
// one sweep in rank order, independently of the others.

func (t *Table) buildLayer(ctx context.Context, cores *pool.Pool, seeds int) error {
	// With a row empty the mover keeps its own: nothing, which is code 0, or everything.
	for i := range rowCounts[seeds] {
		t.codes.put(slabStart[seeds][0]+i, seeds-int(t.floors[seeds][0]))
	}

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cores.Size())
	for fewer := seeds / 2; fewer > 0; fewer-- { // largest first
		group.Go(func() error { return t.buildSlabs(ctx, cores, fewer, seeds-fewer) })
	}
	return group.Wait()
}

// buildSlabs fills the two slabs in which the rows have these totals.
func (t *Table) buildSlabs(ctx context.Context, cores *pool.Pool, fewer, more int) error {
	ticket, err := cores.Join(pool.Background, "")
	if err != nil {
		return err
	}
	defer ticket.Leave()

	s := &sweep{Table: t, adding: t.codes.terms(1), subtracting: t.codes.terms(-1)}
	var few []*tile
	for rows := range slices.Chunk(rowsWith(fewer), tileSize) {
		few = append(few, t.planTile(rows, fewer, more))
	}
	for rows := range slices.Chunk(rowsWith(more), tileSize) {
		band := t.planTile(rows, more, fewer)
		for _, opponents := range few {
			if !ticket.Hold(ctx) {
				return ctx.Err()
			}
			s.fillSquares(band, opponents)
		}
		if fewer == more { // one slab, whose mirrored squares are filled together
			few = few[1:]
		}
	}
	return nil
}

// gains holds the best gain so far, for each row of a tile.
type gains [tileSize]int8

// unknown is added to the gain of a move that meets an escape code.
const unknown = 2 * MaxSeeds

// terms says what each code adds to a target's base.
type terms [1 << 8]int8

func (c *codes) terms(sign int) (terms terms) {
	for code := range c.escape {
		terms[code] = int8(sign * code)
	}
	terms[c.escape] = unknown
	return terms
}

// sweep fills one pair of slabs.
type sweep struct {
	*Table
	adding, subtracting terms
	replies             [tileSize]gains
}

// fillSquares fills in every position in which a row of each tile faces the other.
func (s *sweep) fillSquares(these, those *tile) {
	// A quiet move leads to the other square, so the two advance a row of these at a time.
	for j := range those.rows {
		s.bank(&s.replies[j], &those.rows[j], these)
	}
	codes := s.codes
	for i := range these.rows {
		this := &these.rows[i]
		var best gains
		s.bank(&best, this, those)
		for _, move := range this.quiet {
			codes.improve(&best, those.targets[move.effect], move.offset, &s.subtracting)
		}
		for j := range those.rows {
			gain := int(best[j])
			if gain >= unknown {
				gain = s.bestGain(this.row, those.rows[j].row)
			}
			codes.put(these.start(i)+those.rank+uint64(j), gain-these.floor)
			best[j] = s.replies[j][i]
		}

		for empty, moves := range those.quietMoves {
			if empty == 0 || this.row.Seeds(empty) == 0 {
				codes.improve(&best, moves, these.start(i), &s.subtracting)
			}
		}
		for j := range those.rows {
			gain := int(best[j])
			if gain >= unknown {
				gain = s.bestGain(those.rows[j].row, this.row)
			}
			codes.put(those.start(j)+these.rank+uint64(i), gain-those.floor)
		}
	}
}

// bank finds the best of a row's banking moves against each of the opponents.
func (s *sweep) bank(best *gains, mover *rowPlan, opponents *tile) {
	*best = gains{}
	for _, move := range mover.banking {
		terms := &s.subtracting
		if move.effect == extraTurn {
			terms = &s.adding
		}
		s.codes.improve(best, opponents.targets[move.effect], move.offset, terms)
	}
	for _, pit := range mover.unplanned {
		for j := range opponents.rows {
			best[j] = max(best[j], int8(s.gainBy(mover.row, opponents.rows[j].row, pit)))
		}
	}
}

// improve is the build's inner loop: one move, for many pairs of rows.
//
//go:noinline
func (c *codes) improve(best *gains, targets []target, offset uint64, terms *terms) {
	local := *c // which the compiler can keep in registers
	offset *= c.bits
	for _, target := range targets {
		gain := int8(target>>8) + terms[uint8(local.atBit(uint64(target>>16)+offset))]
		best[uint8(target)] = int8(max(int(best[uint8(target)]), int(gain)))
	}
}
