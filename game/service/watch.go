package service

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"kalah/game"
)

// firstGames is how many waiting games, and how many running ones, a player's
// Watch starts with. It hears of the older ones when they change.
const firstGames = 100

// errStopped ends a Watch when the server shuts down.
var errStopped = game.Refuse(game.Unavailable, "The server is shutting down. Retry in a moment.")

// Watch follows games and rooms for one goroutine, which calls News and Wait in
// turn, then Close. A change only marks its subject as stale, and News then loads
// it, so a slow watcher queues no states and holds nobody up. Subscribing before
// the first load leaves no gap in which to miss a change.
type Watch struct {
	service *Service
	// player is set if the Watch follows all of a player's games.
	player game.ID
	// named are the games that were asked for by ID.
	named  []game.ID
	games  map[game.ID]*sighting
	rooms  map[game.RoomCode]*pace
	undo   []func()
	ending error

	woken signal
	mu    sync.Mutex
	stale []Topic
}

// News is what has changed. Each game comes with its moves since it was last in
// the news, and the first time with none.
type News struct {
	Games []Outcome
	Rooms []game.RoomView
}

// WatchGame follows one game until it is cancelled or removed.
func (s *Service) WatchGame(id, caller game.ID) *Watch {
	w := s.newWatch(caller)
	w.addGame(id)
	return w
}

// WatchRoom follows one room.
func (s *Service) WatchRoom(code game.RoomCode, caller game.ID) (*Watch, error) {
	w := s.newWatch(caller)
	return w.unlessFailed(w.addRoom(code))
}

// WatchPlayer follows all of a player's games until the player is erased, and
// some other games and rooms too. It starts with those and with the player's
// unfinished games. To it, a change in who is connected is news as well.
func (s *Service) WatchPlayer(player game.ID, games []game.ID, rooms []game.RoomCode) (*Watch, error) {
	w := s.newWatch(player)
	w.player = player
	w.undo = append(w.undo, s.notifier.Subscribe(playerTopic(player), func(about game.ID) {
		if about.IsZero() {
			w.markStale(playerTopic(player))
		} else {
			w.markStale(gameTopic(about))
		}
	}))
	w.markStale(playerTopic(player))
	for _, status := range []game.Status{game.Playing, game.Waiting} {
		page, err := s.store.Games(game.Query{Player: player, Statuses: []game.Status{status}, Limit: firstGames})
		if err != nil {
			return w.unlessFailed(err)
		}
		for i := range page.Games {
			w.markStale(gameTopic(page.Games[i].ID))
		}
	}
	for _, id := range games {
		w.addGame(id)
	}
	for _, code := range rooms {
		if err := w.addRoom(code); err != nil {
			return w.unlessFailed(err)
		}
	}
	return w, nil
}

func (s *Service) newWatch(caller game.ID) *Watch {
	s.watchers.Add(1)
	return &Watch{service: s, woken: newSignal(), undo: []func(){s.presence.connect(caller)}}
}

func (w *Watch) unlessFailed(err error) (*Watch, error) {
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Watch) addGame(id game.ID) {
	w.named = append(w.named, id)
	w.follow(gameTopic(id))
}

func (w *Watch) addRoom(code game.RoomCode) error {
	_, _, err := w.service.store.Room(code)
	w.follow(roomTopic(code))
	return err
}

func (w *Watch) follow(topic Topic) {
	w.undo = append(w.undo, w.service.notifier.Subscribe(topic, func(game.ID) { w.markStale(topic) }))
	w.markStale(topic)
}

func (w *Watch) markStale(topic Topic) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.stale, topic) {
		w.stale = append(w.stale, topic)
		w.woken.send()
	}
}

func (w *Watch) takeStale() (stale []Topic) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stale, w.stale = w.stale, nil
	return stale
}

// Close stops following.
func (w *Watch) Close() {
	for id := range w.games {
		w.forget(id)
	}
	for _, pace := range w.rooms {
		pace.reminder.Stop()
	}
	for _, undo := range w.undo {
		undo()
	}
	w.service.watchers.Add(-1)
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

// Await is a long poll. It returns the game once its version is higher than
// after, or as it stands when patience runs out or the server shuts down.
func (s *Service) Await(ctx context.Context, id, caller game.ID, after int64, patience time.Duration) (game.Game, error) {
	w := s.WatchGame(id, caller)
	defer w.Close()
	<-w.woken // for the first load, which follows anyway
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for woken := true; ; {
		w.takeStale()
		g, err := s.Game(id)
		if g.Version > after {
			return g, nil // also if it was cancelled
		}
		if err != nil || !woken {
			return g, err
		}
		if woken, err = w.Wait(ctx, timeout.C); err != nil && !errors.Is(err, errStopped) {
			return g, err
		}
	}
}

// Watchers returns the number of open waits and streams.
func (s *Service) Watchers() int { return int(s.watchers.Load()) }
