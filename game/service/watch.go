package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"kalah/game"
)

// errStopped ends a Watch when the server shuts down.
var errStopped = game.Refuse(game.Unavailable, "The server is shutting down. Retry in a moment.")

// Watch follows one game. A change only wakes it, and it then loads the game
// and compares, so a slow watcher queues nothing and holds nobody up.
type Watch struct {
	service *Service
	id      game.ID
	woken   chan struct{}
	seen    game.Game
}

// Watch starts to follow a game. Call News and Wait in turn, then Close.
// Subscribing before the first load leaves no gap in which to miss a change.
func (s *Service) Watch(id game.ID) *Watch {
	w := &Watch{service: s, id: id, woken: make(chan struct{}, 1)}
	s.watchers.add(id, w)
	return w
}

// Close stops following the game.
func (w *Watch) Close() { w.service.watchers.remove(w.id, w) }

// News returns the game with the moves since the last call, or nil if its
// version is the same. The first call returns the game with no moves.
func (w *Watch) News() (*Outcome, error) {
	g, err := w.service.Game(w.id)
	if err != nil || g.Version == w.seen.Version {
		return nil, err
	}
	news := withoutMoves(g)
	if !w.seen.ID.IsZero() {
		news.From = g.SharedHistory(&w.seen)
	}
	w.seen = g
	return &news, nil
}

// Wait returns true when there may be news, and false if the timeout is first.
func (w *Watch) Wait(ctx context.Context, timeout <-chan time.Time) (woken bool, _ error) {
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case <-w.service.stopped:
		return false, errStopped
	case <-timeout:
		return false, nil
	case <-w.woken:
		return true, nil
	}
}

// Await returns the game once its version is higher than after, or as it stands
// when patience runs out or the server shuts down.
func (s *Service) Await(ctx context.Context, id game.ID, after int64, patience time.Duration) (game.Game, error) {
	w := s.Watch(id)
	defer w.Close()
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for woken := true; ; {
		g, err := s.Game(id)
		if err != nil || g.Version > after || !woken {
			return g, err
		}
		if woken, err = w.Wait(ctx, timeout.C); err != nil && !errors.Is(err, errStopped) {
			return g, err
		}
	}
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
