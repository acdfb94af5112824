// Package service holds the use cases, with no HTTP. Each one loads a game,
// authorises the caller, applies the rules, lets the engine think, saves if the
// game is unchanged, and wakes whoever watches it.
package service

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"kalah/game"
	"kalah/storage"
)

// retryDelay spaces the attempts of background work that the disk refused.
const retryDelay = time.Second

// Engine is what the use cases need of an *ai.Engine.
type Engine interface {
	Turn(ctx context.Context, request game.TurnRequest) ([]int, error)
	Analyze(ctx context.Context, request game.AnalysisRequest) (game.Analysis, error)
	Review(ctx context.Context, start game.Position, rule game.Rule, pits []int) ([]game.Verdict, error)
}

// Service runs the use cases, and in the background the clocks and erasures.
type Service struct {
	store    *storage.Store
	engine   Engine
	log      *slog.Logger
	watchers watchers

	// outageEnd is the last Uptime at which a move could not have been stored.
	outageEnd atomic.Int64

	mu         sync.Mutex // guards timers, and closing stopped against starting work
	timers     map[game.ID]*time.Timer
	stopped    chan struct{}
	background sync.WaitGroup
}

// Start returns a Service, which takes up the clocks and erasures that were
// running when the store was last closed.
func Start(store *storage.Store, engine Engine, log *slog.Logger) (*Service, error) {
	s := &Service{
		store: store, engine: engine, log: log,
		timers: map[game.ID]*time.Timer{}, stopped: make(chan struct{}),
	}
	s.noteOutage()
	ticking, err := store.Ticking()
	if err != nil {
		return nil, err
	}
	erasing, err := store.Erasing()
	if err != nil {
		return nil, err
	}
	s.spawn(func() { s.resumeClocks(ticking) })
	for _, player := range erasing {
		s.spawn(func() { s.eraseGames(player) })
	}
	return s, nil
}

// Stop ends every wait and all background work. Other calls go on working, so
// that requests in flight can finish.
func (s *Service) Stop() {
	s.mu.Lock()
	if !s.isStopped() {
		close(s.stopped)
	}
	for _, timer := range s.timers {
		timer.Stop()
	}
	s.mu.Unlock()
	s.background.Wait()
}

// Now returns the time against which games' clocks are read.
func (s *Service) Now() game.Moment { return s.store.Now() }

func (s *Service) isStopped() bool {
	select {
	case <-s.stopped:
		return true
	default:
		return false
	}
}

// spawn starts work that Stop waits for, unless Stop has been called.
func (s *Service) spawn(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isStopped() {
		s.background.Go(work)
	}
}
