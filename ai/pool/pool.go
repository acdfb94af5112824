// Package pool shares a fixed number of cores between searches. When there are
// more searches than cores they take turns of a few milliseconds, so each one
// meets its own deadline with whatever its share has found.
package pool

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// ErrFull refuses work that could get no useful share of the cores.
var ErrFull = errors.New("the engine has more searches than it can serve")

// Class is the priority of a piece of work.
type Class int

// The classes, most urgent first.
const (
	Play       Class = iota // someone in a game is waiting
	Study                   // analysis and review: one turn in studyShare while games wait
	Background              // runs only when nothing else wants the core
	classes
)

const (
	turnLength = 2 * time.Millisecond
	studyShare = 8
)

// seatsPerCore bounds each class. A game's search still gets two turns a second.
var seatsPerCore = [classes]int{Play: 250, Study: 64, Background: 8}

// Pool hands out cores.
type Pool struct {
	size   int
	queued [classes]atomic.Int32 // the lengths of queues, for searches to poll without the lock

	mu        sync.Mutex
	idle      int
	seated    [classes]int
	queues    [classes][]*Seat
	handovers int
}

// New returns a pool of this many cores.
func New(size int) *Pool { return &Pool{size: size, idle: size} }

// Size returns the number of cores.
func (p *Pool) Size() int { return p.size }

// Load returns the cores in use and the work waiting for one.
func (p *Pool) Load() (running, waiting int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.size - p.idle, p.waiting(Background)
}

// waiting counts the queued work of this class and the more urgent ones.
func (p *Pool) waiting(upTo Class) (count int) {
	for class := range upTo + 1 {
		count += int(p.queued[class].Load())
	}
	return count
}

// Borrow takes a core if one is idle. The borrower polls Wanted, and calls Return.
func (p *Pool) Borrow() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.takeIdle()
}

// Wanted reports whether any work is waiting for a core.
func (p *Pool) Wanted() bool { return p.waiting(Background) > 0 }

// Return gives back a core.
func (p *Pool) Return() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.handOver()
}

func (p *Pool) takeIdle() bool {
	if p.idle == 0 {
		return false
	}
	p.idle--
	return true
}

// handOver gives a free core to whoever is next.
func (p *Pool) handOver() {
	p.handovers++
	order := [...]Class{Play, Study, Background}
	if p.handovers%studyShare == 0 {
		order[0], order[1] = Study, Play
	}
	for _, class := range order {
		if queue := p.queues[class]; len(queue) > 0 {
			p.setQueue(class, queue[1:])
			queue[0].granted <- struct{}{}
			return
		}
	}
	p.idle++
}

func (p *Pool) setQueue(class Class, queue []*Seat) {
	p.queues[class] = queue
	p.queued[class].Store(int32(len(queue)))
}

// Seat is one goroutine's place in the pool.
type Seat struct {
	pool    *Pool
	class   Class
	holding bool
	since   time.Time
	granted chan struct{}
}

// Join admits a piece of work, which then calls Hold often and Leave once.
func (p *Pool) Join(class Class) (*Seat, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.seated[class] >= seatsPerCore[class]*p.size {
		return nil, ErrFull
	}
	p.seated[class]++
	return &Seat{pool: p, class: class, granted: make(chan struct{}, 1)}, nil
}

// Pool returns the pool that the seat is in.
func (s *Seat) Pool() *Pool { return s.pool }

// Hold returns true once the seat has a core, first passing its core on if its
// turn is over and others wait. It returns false if the context has ended.
func (s *Seat) Hold(ctx context.Context) bool {
	if ctx.Err() != nil {
		return false
	}
	p := s.pool
	if s.holding && (p.waiting(Study) == 0 || time.Since(s.since) < turnLength) {
		return true
	}

	p.mu.Lock()
	p.setQueue(s.class, append(p.queues[s.class], s))
	if s.holding || p.takeIdle() {
		p.handOver()
	}
	p.mu.Unlock()

	select {
	case <-s.granted:
		s.holding, s.since = true, time.Now()
		return true
	case <-ctx.Done():
		s.stopWaiting()
		return false
	}
}

func (s *Seat) stopWaiting() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	s.holding = false
	if at := slices.Index(p.queues[s.class], s); at >= 0 {
		p.setQueue(s.class, slices.Delete(p.queues[s.class], at, at+1))
		return
	}
	<-s.granted // the core arrived just as the context ended
	p.handOver()
}

// Leave gives up the seat and its core.
func (s *Seat) Leave() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seated[s.class]--
	if s.holding {
		s.holding = false
		p.handOver()
	}
}

// Share returns about how many cores the seat can count on at present.
func (s *Seat) Share() float64 {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	return float64(p.size) / float64(max(p.seated[Play]+p.seated[Study], 1))
}
