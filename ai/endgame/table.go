// Package endgame holds the exact value of every position with few seeds in play.
package endgame

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"kalah/ai/memory"
	"kalah/ai/pool"
	"kalah/game"
)

// MaxSeeds is the largest table that can be asked for: 13 GB.
const MaxSeeds = 32

// slabs is a power of two above MaxSeeds, so that lookups need no bounds check.
const slabs = 64

// Table gives, for one rule, how many of the seeds in play the mover gains
// under best play. It grows a layer at a time and can be read meanwhile.
type Table struct {
	rule    game.Rule
	target  int
	block   *memory.Block
	codes   codes
	floors  [slabs][slabs]uint8 // by the totals of the mover's row and the other
	ready   atomic.Int32
	filling sync.Mutex
}

// New reserves a table for up to this many seeds. It is empty until Fill.
func New(rule game.Rule, seeds int) (*Table, error) {
	if seeds < 0 || seeds > MaxSeeds {
		return nil, fmt.Errorf("an endgame table holds 0 to %d seeds, not %d", MaxSeeds, seeds)
	}
	block, err := memory.Reserve(int(Size(seeds)))
	if err != nil {
		return nil, fmt.Errorf("endgame table of %d seeds: %w", seeds, err)
	}
	bits := codeBits(seeds)
	return &Table{rule: rule, target: seeds, block: block, codes: codes{memory.View[uint8](block), bits, 1<<bits - 1}}, nil
}

// Ready returns the seeds in play that the table covers so far.
func (t *Table) Ready() int { return int(t.ready.Load()) }

// Free releases the table's memory.
func (t *Table) Free() error { return t.block.Free() }

// FillOptions says how a table is filled. Only Pool is required.
type FillOptions struct {
	Pool     *pool.Pool              // building takes only the cores that no search wants
	CacheDir string                  // where layers are kept between runs
	Logger   *slog.Logger            // hears of cache faults, which cost only time
	Progress func(done, total int64) // in bytes
}

// Fill reads each missing layer from the cache, or builds it and caches it.
func (t *Table) Fill(ctx context.Context, options FillOptions) error {
	t.filling.Lock()
	defer t.filling.Unlock()

	cache := openCache(options.CacheDir, t.rule, t.codes.bits, options.Logger)
	defer cache.close()
	for seeds := int(t.ready.Load()) + 1; seeds <= t.target; seeds++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		layer := t.codes.bytes[layerEnd(seeds-1, t.codes.bits):layerEnd(seeds, t.codes.bits)]
		t.setFloors(seeds)
		if !cache.load(seeds, layer) {
			if err := t.buildLayer(ctx, options.Pool, seeds); err != nil {
				return err
			}
			cache.saveLater(seeds, layer)
		}
		t.ready.Store(int32(seeds))
		if options.Progress != nil {
			options.Progress(layerEnd(seeds, t.codes.bits), Size(t.target))
		}
	}
	return nil
}
