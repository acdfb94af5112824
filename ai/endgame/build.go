package endgame

import (
	"context"

	"golang.org/x/sync/errgroup"

	"kalah/ai/pool"
)

// A move that banks seeds leads to an earlier layer. One that banks nothing
// stays in the mover's row and lowers its rank, so it leads to an earlier entry
// of the slab with the two totals swapped. Each such pair of slabs is therefore
// filled by one sweep in rank order, independently of the others.

// tile is the side of the squares that a sweep takes at a time, so that it reads
// both slabs, one of them by columns, from the processor's cache.
const tile = 64

func (t *Table) buildLayer(ctx context.Context, cores *pool.Pool, seeds int) error {
	// With a row empty the mover keeps its own: nothing, or everything.
	clear(t.gains[slabStart[0][seeds]:][:rowCounts[seeds]])
	for i := range rowCounts[seeds] {
		t.gains[slabStart[seeds][0]+i] = uint8(seeds)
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
	seat, err := cores.Join(pool.Background, "")
	if err != nil {
		return err
	}
	defer seat.Leave()

	seeds := fewer + more
	few, many := planRows(fewer, more, rowsWith(fewer)), rowsWith(more)
	for first := 0; first < len(many); first += tile {
		band := planRows(more, fewer, many[first:min(first+tile, len(many))])
		opponents := few
		if fewer == more { // one slab, and the mirrored tiles are filled together
			opponents = few[first:]
		}
		for from := 0; from < len(opponents); from += tile {
			if !seat.Hold(ctx) {
				return ctx.Err()
			}
			t.fillTile(band, opponents[from:min(from+tile, len(opponents))], seeds)
		}
	}
	return nil
}

func (t *Table) fillTile(these, those []rowPlan, seeds int) {
	for i := range these {
		this := &these[i]
		for j := range those {
			t.gains[this.start+those[j].rank] = t.bestGain(this, &those[j], seeds)
		}
		for j := range those {
			t.gains[those[j].start+this.rank] = t.bestGain(&those[j], this, seeds)
		}
	}
}

func (t *Table) bestGain(mover, opponent *rowPlan, seeds int) uint8 {
	best := 0
	for i := range mover.plain[:mover.plainCount] {
		move := &mover.plain[i]
		next := t.gains[move.start+uint64(move.stride)*uint64(opponent.rankAfter[move.spilled%32])]
		best = max(best, int(move.base)+int(move.sign)*int(next))
	}
	for _, sowing := range mover.alone[:mover.aloneCount] {
		own, other, _ := sowing.Spread(mover.row, opponent.row)
		own, other, _ = sowing.Capture(own, other, t.rule)
		best = max(best, seeds-int(t.gains[Index(other, own)]))
	}
	return uint8(best)
}
