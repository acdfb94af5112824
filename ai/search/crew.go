package search

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"kalah/ai/pool"
)

const (
	// helpAfterNodes keeps quick searches from paying to wake another thread.
	helpAfterNodes = 512
	reportEvery    = 200 * time.Millisecond
)

// crew runs the steps of one search: on the caller's ticket, and on any cores
// that are idle meanwhile.
type crew struct {
	knowledge Knowledge
	lead      *Worker
	helpers   sync.WaitGroup
	step      atomic.Pointer[step] // nil between runs
	helped    atomic.Uint64        // nodes searched by helpers

	ticket *pool.Ticket
	limits Limits
	over   bool // a limit or the context has ended the run

	report   func()
	reported time.Time
}

func (c *crew) nodes() uint64 { return c.lead.nodes + c.helped.Load() }

// mayContinue waits for a core, and reports whether the limits allow more work.
func (c *crew) mayContinue(ctx context.Context) bool {
	if c.limits.Progress != nil && time.Since(c.reported) > reportEvery {
		c.reported = time.Now()
		c.report()
	}
	c.over = c.over || !c.ticket.Hold(ctx) || c.limits.Reached(c.nodes())
	return !c.over
}

// step is one task that every worker attempts.
type step struct {
	attempt func(*Worker)
	ended   atomic.Bool
}

// work has the lead and its helpers all run the task, and returns the first
// result to be completed. It fails if the run ends, or if the lead has searched
// up to pauseAt nodes; the hash keeps what was done. A helper may still be
// leaving the task when work returns, so the task must own what it reads.
func work[T any](ctx context.Context, c *crew, pauseAt uint64, task func(*Worker) T) (result T, ok bool) {
	var first atomic.Pointer[T]
	s := new(step)
	s.attempt = func(w *Worker) {
		// An obsolete worker halted for an answer that has since left the hash.
		for again := true; again && !s.ended.Load(); again = w.obsolete {
			w.halted, w.obsolete = false, false
			if found := task(w); !w.halted {
				first.CompareAndSwap(nil, &found)
				s.ended.Store(true)
			}
		}
	}
	c.lead.proceed = func() bool {
		if s.ended.Load() || !c.mayContinue(ctx) || c.lead.nodes >= pauseAt {
			return false
		}
		for c.lead.nodes >= helpAfterNodes && c.lead.team != nil && c.ticket.Pool().Borrow() {
			c.helpers.Go(c.help)
		}
		return true
	}

	c.step.Store(s)
	s.attempt(c.lead)
	s.ended.Store(true)
	if found := first.Load(); found != nil {
		return *found, true
	}
	return result, false
}

// help joins in each step on a borrowed core, until the run ends or other work
// wants the core. It spins between steps, which are often shorter than a wake-up.
func (c *crew) help() {
	cores, w := c.ticket.Pool(), NewWorker(c.knowledge)
	defer cores.Return()
	w.team = c.lead.team
	var s *step
	w.proceed = func() bool {
		c.helped.Add(PollNodes)
		return !s.ended.Load() && !cores.Wanted()
	}
	for s = c.step.Load(); s != nil && !cores.Wanted(); s = c.step.Load() {
		s.attempt(w)
		runtime.Gosched()
	}
	c.helped.Add(w.nodes % PollNodes)
}

// begin prepares a run, which must be followed by end.
func (c *crew) begin(ticket *pool.Ticket, limits Limits, report func()) {
	c.ticket, c.limits, c.over = ticket, limits, false
	c.report, c.reported = report, time.Now()
	if ticket.Pool().Size() > 1 && c.lead.team == nil {
		c.lead.team = new(team)
	}
}

// end waits for the helpers to leave.
func (c *crew) end() {
	c.step.Store(nil)
	c.helpers.Wait()
}
