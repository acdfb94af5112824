package play

import (
	"context"
	"errors"
	"sync"
	"time"

	"kalah/game"
)

// ErrStopped ends a Watch when the server shuts down.
var ErrStopped = game.Refuse(game.Unavailable, "The server is shutting down. Retry in a moment.")

// Watch follows one game. A change only wakes it, and it then loads the game
// and compares, so a slow watcher queues nothing and holds nobody up.
type Watch struct {
	service *Service
	woken   chan struct{}
	seen    game.Game
}

// Watch starts to follow a game, and returns it as it stands. Close the Watch.
func (s *Service) Watch(id game.ID) (*Watch, Outcome, error) {
	w := &Watch{service: s, woken: make(chan struct{}, 1)}
	// Subscribing before loading leaves no gap in which to miss a change.
	s.watchers.add(id, w)
	g, err := s.Game(id)
	if err != nil {
		s.watchers.remove(id, w)
		return nil, Outcome{}, err
	}
	w.seen = g
	return w, withoutMoves(g), nil
}

// Close stops following the game.
func (w *Watch) Close() { w.service.watchers.remove(w.seen.ID, w) }

// Next waits for a version later than the last one seen. It returns nil if the
// timeout comes first.
func (w *Watch) Next(ctx context.Context, timeout <-chan time.Time) (*Outcome, error) {
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-w.service.stopped:
			return nil, ErrStopped
		case <-timeout:
			return nil, nil
		case <-w.woken:
		}
		g, err := w.service.Game(w.seen.ID)
		if err != nil {
			return nil, err
		}
		if g.Version > w.seen.Version {
			outcome := &Outcome{g, g.SharedHistory(&w.seen)}
			w.seen = g
			return outcome, nil
		}
	}
}

// Await returns the game once its version is higher than after, or as it stands
// when patience runs out or the server shuts down.
func (s *Service) Await(ctx context.Context, id game.ID, after int64, patience time.Duration) (game.Game, error) {
	w, _, err := s.Watch(id)
	if err != nil {
		return game.Game{}, err
	}
	defer w.Close()
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for w.seen.Version <= after {
		if outcome, err := w.Next(ctx, timeout.C); err != nil && !errors.Is(err, ErrStopped) {
			return game.Game{}, err
		} else if outcome == nil {
			return s.Game(id)
		}
	}
	return w.seen, nil
}

// Watchers returns the number of open waits and streams.
func (s *Service) Watchers() int {
	s.watchers.mu.Lock()
	defer s.watchers.mu.Unlock()
	return s.watchers.count
}

type watchers struct {
	mu     sync.Mutex
	byGame map[game.ID]map[*Watch]struct{}
	count  int
}

func (ws *watchers) add(id game.ID, w *Watch) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byGame == nil {
		ws.byGame = map[game.ID]map[*Watch]struct{}{}
	}
	if ws.byGame[id] == nil {
		ws.byGame[id] = map[*Watch]struct{}{}
	}
	ws.byGame[id][w] = struct{}{}
	ws.count++
}

func (ws *watchers) remove(id game.ID, w *Watch) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if delete(ws.byGame[id], w); len(ws.byGame[id]) == 0 {
		delete(ws.byGame, id)
	}
	ws.count--
}

func (ws *watchers) wake(id game.ID) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for w := range ws.byGame[id] {
		select {
		case w.woken <- struct{}{}:
		default: // already awake, and yet to load the game
		}
	}
}
