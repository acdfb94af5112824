package pool

import (
	"context"
	"time"
)

// Ticket is one goroutine's place in the pool.
type Ticket struct {
	pool    *Pool
	client  *client
	class   Class
	holding bool
	since   time.Time
	granted chan struct{}
}

// Join admits a piece of work, which then calls Hold often and Leave once. The
// client with no name is the process itself, and may take every ticket.
func (p *Pool) Join(class Class, name string) (*Ticket, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, tickets := p.clients[name], ticketsPerCore[class]*p.size
	if c == nil {
		c = &client{name: name}
	}
	switch {
	case name != "" && c.admitted[class] >= tickets/2:
		return nil, ErrOverShare
	case p.admitted[class] >= tickets:
		return nil, ErrFull
	}
	p.admitted[class]++
	c.admitted[class]++
	p.clients[name] = c
	return &Ticket{pool: p, client: c, class: class, granted: make(chan struct{}, 1)}, nil
}

// Pool returns the pool that the ticket is in.
func (s *Ticket) Pool() *Pool { return s.pool }

// Hold returns true once the ticket has a core, first passing its core on if its
// slice is over and others wait. It returns false if the context has ended.
func (s *Ticket) Hold(ctx context.Context) bool {
	if ctx.Err() != nil {
		return false
	}
	p := s.pool
	if s.holding && (p.searchesWaiting.Load() == 0 || time.Since(s.since) < timeSlice) {
		return true
	}

	p.mu.Lock()
	p.enqueue(s)
	if s.holding {
		s.release()
	} else if p.takeIdle() {
		p.handOver()
	}
	p.mu.Unlock()

	select {
	case <-s.granted:
		s.holding, s.since = true, time.Now()
		return true
	case <-ctx.Done():
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.dequeue(s) {
			<-s.granted // the core arrived just as the context ended
			s.release()
		}
		return false
	}
}

// release passes on the ticket's core. The pool must be locked.
func (s *Ticket) release() {
	s.holding = false
	s.client.running--
	s.pool.handOver()
}

// Leave gives up the ticket and its core.
func (s *Ticket) Leave() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.admitted[s.class]--
	if s.client.admitted[s.class]--; s.client.admitted == [classes]int{} {
		delete(p.clients, s.client.name)
	}
	if s.holding {
		s.release()
	}
}

// Share returns about how many cores the ticket can count on at present.
func (s *Ticket) Share() float64 {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	return float64(p.size) / float64(len(p.clients)*max(s.client.searches(), 1))
}
