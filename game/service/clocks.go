package service

import (
	"context"
	"time"

	"kalah/game"
)

// systemClock measures uptime on the monotonic clock, on top of what earlier runs stored.
type systemClock struct {
	started time.Time
	before  time.Duration
}

func (c systemClock) Now() game.Moment {
	now := time.Now()
	return game.Moment{Wall: now.UTC().Truncate(time.Millisecond), Uptime: c.before + now.Sub(c.started)}
}

// A game on the clock has one timer. A move only pushes the deadline back, so
// it leaves the timer alone: one that fires early sets itself again.

// load loads a game in order to change it. A timeout that is due is stored
// first, so a late move cannot slip in ahead of the timer.
func (s *Service) load(ctx context.Context, id game.ID) (game.Game, error) {
	for {
		before, err := s.Game(id)
		after := before
		if err != nil || !after.Expire(s.Now()) {
			return before, err
		}
		if err := s.save(ctx, &before, &after); lostRace(err) == nil {
			return after, err
		}
	}
}

func (s *Service) resumeClocks(ticking []game.ID) {
	for _, id := range ticking {
		if s.isStopped() {
			return
		}
		s.checkClock(id)
	}
}

func (s *Service) checkClock(id game.ID) {
	switch g, err := s.load(context.Background(), id); {
	case err == nil:
		s.setClock(&g)
	case game.CodeOf(err) == game.Unavailable:
		s.setTimer(id, retryDelay)
	default:
		s.clearTimer(id)
		if game.CodeOf(err) != game.NotFound {
			s.log.Error("cannot check a game's clock", "error", err)
		}
	}
}

func (s *Service) setClock(g *game.Game) {
	if g.Ticking() {
		s.setTimer(g.ID, g.Remaining(s.Now()))
	} else {
		s.clearTimer(g.ID)
	}
}

func (s *Service) setTimer(id game.ID, delay time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isStopped() {
		return
	}
	if timer, ok := s.timers[id]; ok {
		timer.Reset(delay)
		return
	}
	s.timers[id] = time.AfterFunc(delay, func() { s.spawn(func() { s.checkClock(id) }) })
}

func (s *Service) clearTimer(id game.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if timer, ok := s.timers[id]; ok {
		timer.Stop()
		delete(s.timers, id)
	}
}

// noteOutage records that players could not move until now.
func (s *Service) noteOutage() { s.outageEnd.Store(int64(s.Now().Uptime)) }

func (s *Service) excuse(g *game.Game) { g.Excuse(time.Duration(s.outageEnd.Load())) }
