package search

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"kalah/ai/pool"
)

// helpAfterNodes keeps quick searches from paying to wake another thread.
const helpAfterNodes = 4096

// crew runs the steps of one search: on the caller's seat, and on any cores
// that are idle meanwhile.
type crew struct {
	knowledge Knowledge
	lead      *Worker
	spare     []*Worker
	helped    uint64 // nodes searched by helpers that have returned

	seat   *pool.Seat
	limits Limits
	over   bool // a limit or the context has ended the run
}

func (c *crew) nodes() uint64 { return c.lead.nodes + c.helped }

// mayContinue waits for a core, and reports whether the limits allow more work.
func (c *crew) mayContinue(ctx context.Context) bool {
	limits := &c.limits
	c.over = c.over || !c.seat.Hold(ctx) ||
		limits.Nodes > 0 && c.nodes() >= limits.Nodes ||
		// The context's timer fires late while every thread is busy.
		!limits.Deadline.IsZero() && !time.Now().Before(limits.Deadline)
	return !c.over
}

// work has the lead and its helpers all run the task, and returns the first
// result to be completed. It fails if the run ends, or if the lead has searched
// up to pauseAt nodes; the hash keeps what was done.
func work[T any](ctx context.Context, c *crew, pauseAt uint64, task func(*Worker) T) (result T, ok bool) {
	var (
		finished, stop atomic.Bool
		helpers        []*Worker
		running        sync.WaitGroup
	)
	attempt := func(w *Worker) {
		for !stop.Load() {
			w.halted, w.obsolete = false, false
			found := task(w)
			if !w.halted && finished.CompareAndSwap(false, true) {
				result = found
				stop.Store(true)
			}
			if !w.obsolete { // else the answer that it halted for has left the hash
				return
			}
		}
	}

	cores := c.seat.Pool()
	recruit := func() {
		for !c.limits.Alone && c.lead.nodes >= helpAfterNodes && cores.Borrow() {
			helper := c.hire()
			helper.proceed = func() bool { return !stop.Load() && !cores.Wanted() }
			helpers = append(helpers, helper)
			running.Go(func() {
				defer cores.Return()
				attempt(helper)
			})
		}
	}
	c.lead.proceed = func() bool {
		if stop.Load() || !c.mayContinue(ctx) || c.lead.nodes >= pauseAt {
			return false
		}
		if c.lead.nodes%helpAfterNodes == 0 {
			recruit()
		}
		return true
	}

	if c.lead.team != nil {
		recruit()
	}
	attempt(c.lead)
	stop.Store(true)
	running.Wait()
	for _, helper := range helpers {
		c.helped, helper.nodes = c.helped+helper.nodes, 0
	}
	c.spare = append(c.spare, helpers...)
	return result, finished.Load()
}

func (c *crew) hire() (helper *Worker) {
	if c.lead.team == nil {
		c.lead.team = new(team)
	}
	if last := len(c.spare) - 1; last >= 0 {
		helper, c.spare = c.spare[last], c.spare[:last]
		return helper
	}
	helper = NewWorker(c.knowledge)
	helper.team = c.lead.team
	return helper
}
