package pool

import (
	"context"
	"time"
)

// Seat is one goroutine's place in the pool.
type Seat struct {
	pool    *Pool
	client  *client
	class   Class
	holding bool
	since   time.Time
	granted chan struct{}
}

// Join admits a piece of work, which then calls Hold often and Leave once. The
// client with no name is the process itself, and may take every seat.
func (p *Pool) Join(class Class, name string) (*Seat, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	c, seats := p.clients[name], seatsPerCore[class]*p.size
	if c == nil {
		c = &client{name: name}
	}
	switch {
	case name != "" && c.seated[class] >= seats/2:
		return nil, ErrOverShare
	case p.seated[class] >= seats:
		return nil, ErrFull
	}
	p.seated[class]++
	c.seated[class]++
	p.clients[name] = c
	return &Seat{pool: p, client: c, class: class, granted: make(chan struct{}, 1)}, nil
}

// Pool returns the pool that the seat is in.
func (s *Seat) Pool() *Pool { return s.pool }

// Hold returns true once the seat has a core, first passing its core on if its
// slice is over and others wait. It returns false if the context has ended.
func (s *Seat) Hold(ctx context.Context) bool {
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

// release passes on the seat's core. The pool must be locked.
func (s *Seat) release() {
	s.holding = false
	s.client.running--
	s.pool.handOver()
}

// Leave gives up the seat and its core.
func (s *Seat) Leave() {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seated[s.class]--
	if s.client.seated[s.class]--; s.client.seated == [classes]int{} {
		delete(p.clients, s.client.name)
	}
	if s.holding {
		s.release()
	}
}

// Share returns about how many cores the seat can count on at present.
func (s *Seat) Share() float64 {
	p := s.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	return float64(p.size) / float64(len(p.clients)*max(s.client.searches(), 1))
}
