package service

import (
	"slices"
	"time"

	"kalah/game"
)

// maxSightings bounds what a Watch remembers. A game that it has forgotten is
// next in the news without moves, as if for the first time.
const maxSightings = 256

// A room is in a Watch's news no more often than this, plus so much for each
// member: a large room changes all the time, and takes longer to send.
const (
	roomPause      = 100 * time.Millisecond
	pausePerMember = time.Millisecond
)

// sighting is a game as it was last in the news.
type sighting struct {
	version   int64
	history   []game.Ply
	over      bool
	connected [2]bool
	// cancels end the subscriptions to its players' presence.
	cancels [2]func()
}

// pace holds back the news of a room.
type pace struct {
	notBefore time.Time
	reminder  *time.Timer
}

// News returns what has changed since the last call, which may be nothing. An
// error ends the Watch.
func (w *Watch) News() (news News, err error) {
	if w.ending != nil {
		return news, w.ending
	}
	for _, topic := range w.takeStale() {
		switch topic.kind {
		case ofGame:
			err = w.gameNews(topic.id, &news)
		case ofRoom:
			err = w.roomNews(topic.room, &news)
		default:
			_, err = w.service.store.Player(topic.id)
		}
		if err != nil {
			return News{}, err
		}
	}
	return news, nil
}

func (w *Watch) gameNews(id game.ID, news *News) error {
	g, err := w.service.Game(id)
	seen, alone := w.games[id], w.player.IsZero()
	switch {
	case err == nil:
	case g.Status() != game.Cancelled && !alone:
		// One game that is gone or unreadable does not end the news of the others.
		w.forget(id)
		return nil
	case g.Status() != game.Cancelled || alone && seen == nil:
		return err
	case alone:
		w.ending = err // after this last event
		w.woken.send()
	}

	outcome := withoutMoves(g)
	if seen == nil {
		seen = w.remember(id)
	} else {
		outcome.From = g.SharedHistory(seen.history)
	}
	seen.over = g.Status() >= game.Finished
	connected := w.followPresence(&g, seen)
	if g.Version != seen.version || connected != seen.connected {
		seen.version, seen.history, seen.connected = g.Version, g.History(), connected
		news.Games = append(news.Games, outcome)
	}
	return nil
}

// followPresence returns who is connected to a remote game, and sees to it that
// a change wakes the Watch for as long as the game runs or is named.
func (w *Watch) followPresence(g *game.Game, seen *sighting) (connected [2]bool) {
	if w.player.IsZero() || g.Opponent != game.Remote {
		return connected
	}
	if seen.over && !slices.Contains(w.named, g.ID) {
		seen.unsubscribe()
		return seen.connected
	}
	topic := gameTopic(g.ID)
	for side, player := range g.Seats {
		if seen.cancels[side] == nil && !player.IsZero() && player != w.player {
			seen.cancels[side] = w.service.notifier.Subscribe(presenceTopic(player), func(game.ID) { w.markStale(topic) })
		}
		connected[side] = w.service.Connected(player)
	}
	return connected
}

func (s *sighting) unsubscribe() {
	for side, cancel := range s.cancels {
		if cancel != nil {
			cancel()
			s.cancels[side] = nil
		}
	}
}

// remember starts a sighting. To make room it forgets the games that are over,
// and then any.
func (w *Watch) remember(id game.ID) *sighting {
	if w.games == nil {
		w.games = map[game.ID]*sighting{}
	}
	for _, evenIfRunning := range []bool{false, true} {
		for other, seen := range w.games {
			if len(w.games) < maxSightings {
				break
			}
			if (seen.over || evenIfRunning) && !slices.Contains(w.named, other) {
				w.forget(other)
			}
		}
	}
	w.games[id] = &sighting{}
	return w.games[id]
}

func (w *Watch) forget(id game.ID) {
	if seen := w.games[id]; seen != nil {
		seen.unsubscribe()
		delete(w.games, id)
	}
}

func (w *Watch) roomNews(code game.RoomCode, news *News) error {
	p := w.rooms[code]
	if p == nil {
		p = &pace{reminder: time.AfterFunc(time.Hour, func() { w.markStale(roomTopic(code)) })}
		if w.rooms == nil {
			w.rooms = map[game.RoomCode]*pace{}
		}
		w.rooms[code] = p
	}
	if early := time.Until(p.notBefore); early > 0 {
		p.reminder.Reset(early)
		return nil
	}
	p.reminder.Stop()
	view, err := w.service.Room(code)
	p.notBefore = time.Now().Add(roomPause + time.Duration(view.Members)*pausePerMember)
	news.Rooms = append(news.Rooms, view)
	return err
}
