package endgame

import (
	"bytes"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"kalah/ai/memory"
	"kalah/ai/pool"
)

// The table is built by retrograde analysis, fewest seeds first. A move that
// banks seeds leads to an earlier layer. One that banks nothing stays in the
// mover's row and lowers its rank, so it leads to an earlier entry of the slab
// with the two totals swapped. Each such pair of slabs is therefore filled by
// one sweep in rank order, independently of the others.

// mostSweeps bounds the memory that a build takes beside the table: a byte for each position being swept.
const mostSweeps = 6

func (t *Table) buildLayer(ctx context.Context, cores *pool.Pool, seeds int) error {
	// With a row empty the mover keeps its own: nothing, or everything.
	all := gains(bytes.Repeat([]uint8{uint8(seeds)}, padded(int(rowCounts[seeds]))))
	t.clearSlab(0, seeds)
	t.clearSlab(seeds, 0)
	t.codes.write(slabStart[seeds][0], rowCounts[seeds], all, t.floors[seeds][0])

	pairs := make(chan int, seeds)
	for fewer := seeds / 2; fewer > 0; fewer-- { // largest first
		pairs <- fewer
	}
	close(pairs)
	group, ctx := errgroup.WithContext(ctx)
	for range min(cores.Size(), mostSweeps) {
		group.Go(func() error { return t.sweepPairs(ctx, cores, seeds, pairs) })
	}
	return group.Wait()
}

// sweepPairs fills the slabs of a layer in which one row has any of these totals.
func (t *Table) sweepPairs(ctx context.Context, cores *pool.Pool, seeds int, pairs <-chan int) (err error) {
	ticket, err := cores.Join(pool.Background, "")
	if err != nil {
		return err
	}
	defer ticket.Leave()
	block, err := memory.Reserve(2 * gridSize(seeds/2, seeds-seeds/2))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, block.Free()) }()

	for fewer := range pairs {
		s := t.newSweep(fewer, seeds-fewer, memory.View[uint8](block))
		s.hold = func() bool { return ticket.Hold(ctx) }
		t.clearSlab(fewer, seeds-fewer)
		t.clearSlab(seeds-fewer, fewer)
		if !s.begin() || !s.finishLines() || !s.writeColumns() {
			return ctx.Err()
		}
	}
	return nil
}

// clearSlab removes what a damaged file or an interrupted build has left.
func (t *Table) clearSlab(own, other int) {
	start := slabStart[own][other]
	clear(t.codes.bytes[start*t.codes.bits/8 : (start+slabSize(own, other))*t.codes.bits/8])
}
