// Package ai plays and analyses Kalah. One Engine serves a whole process.
package ai

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"kalah/ai/book"
	"kalah/ai/endgame"
	"kalah/ai/eval"
	"kalah/ai/general"
	"kalah/ai/packed"
	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

var errClosed = errors.New("the engine is closed")

// Report describes a finished piece of work, for metrics.
type Report struct {
	Kind    string // turn, analysis or review
	Nodes   uint64
	Elapsed time.Duration
	Exact   bool
}

// Engine owns the cores, the hash and the endgame tables that all searches share.
type Engine struct {
	config      Config
	cores       *pool.Pool
	hash        *search.TransTable
	generalHash *general.Table
	tables      [len(game.Rules)]*endgame.Table

	hurried context.Context //nolint:containedctx // the engine's lifetime, not a request's
	hurry   context.CancelFunc
	inUse   sync.RWMutex // read-locked by whatever touches the memory that Close frees
	closed  bool
}

// New returns an engine that can search at once. LoadTables makes it stronger.
func New(config Config) (*Engine, error) {
	if config.Threads < 0 {
		return nil, errors.New("the number of threads cannot be negative")
	}
	hash, err := search.NewTransTable(config.hashMB())
	if err != nil {
		return nil, err
	}
	generalHash, err := general.NewTable(config.generalHashMB())
	if err != nil {
		return nil, errors.Join(err, hash.Free())
	}
	e := &Engine{config: config, hash: hash, generalHash: generalHash, cores: pool.New(cmp.Or(config.Threads, runtime.GOMAXPROCS(0)))}
	e.cores.NoLending = config.NoHelpers
	e.hurried, e.hurry = context.WithCancel(context.Background())
	for _, rule := range game.Rules {
		if e.tables[rule], err = endgame.New(rule, config.tableSeeds(rule)); err != nil {
			return nil, errors.Join(err, e.Close())
		}
	}
	return e, nil
}

// LoadTables reads or builds a rule's endgame table, on the cores that no search
// wants. Searches use each layer as soon as it is ready. progress may be nil.
func (e *Engine) LoadTables(ctx context.Context, rule game.Rule, progress func(done, total int64)) error {
	return e.use(ctx, func(ctx context.Context) error {
		// This also decodes the weights and the book, so that no search waits for that.
		return e.knowledge(rule).Table.Fill(ctx, endgame.FillOptions{
			Pool: e.cores, CacheDir: e.config.CacheDir, Logger: e.config.Logger, Progress: progress,
		})
	})
}

// TableSeeds returns the seeds that a rule's table covers so far.
func (e *Engine) TableSeeds(rule game.Rule) int {
	return e.tables[rule].Ready()
}

// Load returns the cores in use, and the work that waits for one.
func (e *Engine) Load() (running, waiting int) { return e.cores.Load() }

// ClearHash empties the hash, after waiting for running searches, so that a
// measurement owes nothing to earlier ones.
func (e *Engine) ClearHash() {
	e.inUse.Lock()
	defer e.inUse.Unlock()
	if !e.closed {
		e.hash.Clear()
		e.generalHash.Clear()
	}
}

// Hurry makes every search, now and later, answer at once with its best so far.
func (e *Engine) Hurry() { e.hurry() }

// Close hurries the searches, waits for them, and frees the engine's memory.
func (e *Engine) Close() error {
	e.hurry()
	e.inUse.Lock()
	defer e.inUse.Unlock()
	if e.closed {
		return nil
	}
	e.closed = true
	err := errors.Join(e.hash.Free(), e.generalHash.Free())
	for _, table := range e.tables {
		if table != nil {
			err = errors.Join(err, table.Free())
		}
	}
	return err
}

// use runs work that touches the engine's memory, under a context that Hurry ends.
func (e *Engine) use(ctx context.Context, work func(context.Context) error) error {
	e.inUse.RLock()
	defer e.inUse.RUnlock()
	if e.closed {
		return errClosed
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.hurried, cancel)()
	if e.hurried.Err() != nil {
		cancel()
	}
	return work(ctx)
}

// knowledge decodes a rule's weights and book on first use.
func (e *Engine) knowledge(rule game.Rule) search.Knowledge {
	k := search.Knowledge{
		Rule: rule, Hash: e.hash, Table: e.tables[rule],
		Value: eval.Trained(rule, eval.Value), Cost: eval.Trained(rule, eval.ProofCost),
	}
	if !e.config.NoBook {
		k.Book = book.For(rule)
	}
	return k
}

// thinker is one request's use of the engine: a ticket in the pool, and a tally.
type thinker struct {
	engine  *Engine
	rule    game.Rule
	ticket  *pool.Ticket
	nodes   uint64
	inexact bool
}

// think gives work a ticket. It fails if the caller's context ends, but not if the
// engine is hurried: work then has its best so far.
func (e *Engine) think(ctx context.Context, kind string, class pool.Class, rule game.Rule, work func(context.Context, *thinker)) error {
	start := time.Now()
	ticket, err := e.cores.Join(class, clientOf(ctx))
	if err != nil {
		return err
	}
	defer ticket.Leave()

	t := &thinker{engine: e, rule: rule, ticket: ticket}
	err = e.use(ctx, func(hurriable context.Context) error {
		work(hurriable, t)
		return ctx.Err()
	})
	if err == nil && e.config.Observe != nil {
		e.config.Observe(Report{Kind: kind, Nodes: t.nodes, Elapsed: time.Since(start), Exact: !t.inexact})
	}
	return err
}

// searcher is the work of either search on one position.
type searcher interface {
	Run(context.Context, *pool.Ticket, search.Limits) search.Result
	WithLines(search.Result) search.Result
}

// newSearch picks the tuned search for a position that it can hold, and the general one for any other.
func (t *thinker) newSearch(position game.Position) searcher {
	if packed.Holds(position) {
		return search.New(t.engine.knowledge(t.rule), position)
	}
	return general.New(t.engine.generalHash, position, t.rule)
}

// tally counts the final result of a search.
func (t *thinker) tally(result search.Result) search.Result {
	t.nodes += result.Nodes
	t.inexact = t.inexact || !result.Exact
	return result
}

// deadlineAfter leaves a little of the time allowed for stopping and answering.
// It is zero if no time is set.
func deadlineAfter(start time.Time, allowed time.Duration) time.Time {
	if allowed <= 0 {
		return time.Time{}
	}
	return start.Add(allowed - min(allowed/25, 40*time.Millisecond))
}
