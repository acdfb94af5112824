// Package pool shares a fixed number of cores fairly between clients, and then
// between each client's searches. When there are more searches than cores they
// take time slices of a few milliseconds, so each one meets its own deadline
// with whatever its share has found.
package pool

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

var (
	// ErrFull refuses work that could get no useful share of the cores.
	ErrFull = errors.New("the engine has more searches than it can serve")
	// ErrOverShare refuses work from a client who already has half of the tickets.
	ErrOverShare = errors.New("this client has more searches than its share")
)

// Class is the priority of a piece of work among those of its client.
type Class int

// The classes, most urgent first.
const (
	Play       Class = iota // someone in a game is waiting
	Study                   // analysis and review: one slice in studyShare while the client's games wait
	Background              // runs only when no client wants the core
	classes
)

const (
	timeSlice  = 2 * time.Millisecond
	studyShare = 8
)

// ticketsPerCore bounds each class. A game's search still gets two slices a second.
var ticketsPerCore = [classes]int{Play: 250, Study: 64, Background: 8}

// Pool hands out cores.
type Pool struct {
	// NoLending makes Borrow fail. It is set before the pool is used.
	NoLending bool

	size int
	// The lengths of all the queues, for searches to poll without the lock.
	searchesWaiting, backgroundWaiting atomic.Int32

	mu         sync.Mutex
	idle       int
	admitted   [classes]int
	clients    map[string]*client // those with a ticket
	waiting    []*client          // those with a ticket in a queue, the longest unserved first
	background []*Ticket
}

// client is one address's part of the pool.
type client struct {
	name     string
	admitted [classes]int
	running  int
	queues   [Background][]*Ticket
	slices   int // granted so far
}

func (c *client) searches() int { return c.admitted[Play] + c.admitted[Study] }
func (c *client) queued() int   { return len(c.queues[Play]) + len(c.queues[Study]) }

// New returns a pool of this many cores.
func New(size int) *Pool { return &Pool{size: size, idle: size, clients: map[string]*client{}} }

// Size returns the number of cores.
func (p *Pool) Size() int { return p.size }

// Load returns the cores in use and the work waiting for one.
func (p *Pool) Load() (running, waiting int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.size - p.idle, int(p.searchesWaiting.Load() + p.backgroundWaiting.Load())
}

// Borrow takes a core if one is idle. The borrower polls Wanted, and calls Return.
func (p *Pool) Borrow() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !p.NoLending && p.takeIdle()
}

// Wanted reports whether any work is waiting for a core.
func (p *Pool) Wanted() bool { return p.searchesWaiting.Load()+p.backgroundWaiting.Load() > 0 }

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
	next := p.next()
	if next == nil {
		p.idle++
		return
	}
	p.dequeue(next)
	next.client.running++
	next.client.slices++
	next.granted <- struct{}{}
}

// next picks from the client that has the fewest cores. Equals take turns.
func (p *Pool) next() *Ticket {
	if len(p.waiting) == 0 {
		if len(p.background) == 0 {
			return nil
		}
		return p.background[0]
	}
	c := slices.MinFunc(p.waiting, func(a, b *client) int { return a.running - b.running })
	if len(c.queues[Play]) == 0 || len(c.queues[Study]) > 0 && c.slices%studyShare == studyShare-1 {
		return c.queues[Study][0]
	}
	return c.queues[Play][0]
}

func (p *Pool) queueOf(s *Ticket) (queue *[]*Ticket, length *atomic.Int32) {
	if s.class == Background {
		return &p.background, &p.backgroundWaiting
	}
	return &s.client.queues[s.class], &p.searchesWaiting
}

func (p *Pool) enqueue(s *Ticket) {
	if s.class != Background && s.client.queued() == 0 {
		p.waiting = append(p.waiting, s.client)
	}
	queue, length := p.queueOf(s)
	*queue = append(*queue, s)
	length.Add(1)
}

// dequeue reports whether the ticket was waiting. Its client goes to the back.
func (p *Pool) dequeue(s *Ticket) bool {
	queue, length := p.queueOf(s)
	at := slices.Index(*queue, s)
	if at < 0 {
		return false
	}
	*queue = slices.Delete(*queue, at, at+1)
	length.Add(-1)
	p.waiting = slices.DeleteFunc(p.waiting, func(c *client) bool { return c == s.client })
	if s.client.queued() > 0 {
		p.waiting = append(p.waiting, s.client)
	}
	return true
}
