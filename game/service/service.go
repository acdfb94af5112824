// Package service holds the use cases, and knows neither HTTP nor the database.
// A typical one loads a game, authorises the caller, applies the rules, lets the
// engine think, commits if the game is unchanged, and wakes whoever follows it.
// ports.go declares what they need.
package service

import (
	"cmp"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"kalah/game"
)

// retryDelay spaces the attempts of background work that the disk refused.
const retryDelay = time.Second

// Config is what a Service runs on.
type Config struct {
	Store  Store
	Engine Engine
	// Log hears of failures in the background; nil means slog's default.
	Log *slog.Logger
	// Clock is by default the system's, going on from the Store's uptime.
	Clock Clock
	// Notifier is by default one within the process.
	Notifier Notifier
}

// Service runs the use cases, and in the background the clocks and erasures.
type Service struct {
	store    Store
	engine   Engine
	clock    Clock
	notifier Notifier
	log      *slog.Logger

	lobby    lobby
	presence presence
	watchers atomic.Int64

	// outageEnd is the last Uptime at which a move could not have been stored.
	outageEnd atomic.Int64

	mu         sync.Mutex // guards timers, and closing stopped against starting work
	timers     map[game.ID]*time.Timer
	stopped    chan struct{}
	background sync.WaitGroup
}

// Start returns a Service, which takes up the clocks and erasures that were
// running when the store was last closed.
func Start(config Config) (*Service, error) {
	notifier := cmp.Or[Notifier](config.Notifier, newBus())
	s := &Service{
		store: config.Store, engine: config.Engine, notifier: notifier, log: cmp.Or(config.Log, slog.Default()),
		clock:    cmp.Or[Clock](config.Clock, systemClock{time.Now(), config.Store.Uptime()}),
		lobby:    lobby{notifier: notifier, seekers: map[game.RoomCode][]*seeker{}},
		presence: presence{notifier: notifier, players: map[game.ID]*visit{}},
		timers:   map[game.ID]*time.Timer{}, stopped: make(chan struct{}),
	}
	s.noteOutage()
	ticking, err := s.store.Ticking()
	if err != nil {
		return nil, err
	}
	erasing, err := s.store.Erasing()
	if err != nil {
		return nil, err
	}
	s.spawn(func() { s.resumeClocks(ticking) })
	for _, player := range erasing {
		s.spawn(func() { s.finishErasure(player) })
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
	s.store.NoteUptime(s.Now().Uptime)
}

// Now returns the time against which games' clocks are read.
func (s *Service) Now() game.Moment { return s.clock.Now() }

func (s *Service) isStopped() bool { return isClosed(s.stopped) }

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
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
