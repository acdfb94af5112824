package service

import (
	"slices"
	"sync"

	"kalah/game"
)

// lobby holds the open seeks of every room, and chooses who plays whom. It lives
// in memory, as a seek ends with its request. It only proposes: the commit of a
// pairing checks that both players are still free.
type lobby struct {
	notifier Notifier

	mu      sync.Mutex
	seekers map[game.RoomCode][]*seeker // in order of arrival
}

// seeker is one open seek. A player may have several.
type seeker struct {
	room   game.RoomCode
	player game.ID
	ended  <-chan struct{}
	woken  signal

	// The lobby's lock guards the rest.
	member  game.Member
	listed  bool // shown as waiting
	offered bool // may be claimed
	pairing *pairing
}

// pairing is two members on their way to a game.
type pairing struct {
	earlier, later game.Member
	abandoned      func() bool // reports whether either seek has ended
	settled        chan struct{}
	game           *game.Game // set before settled is closed, if it was stored
}

func (p *pairing) includes(player game.ID) bool {
	return player == p.earlier.ID || player == p.later.ID
}

func (s *seeker) hasEnded() bool { return isClosed(s.ended) }

// enter adds a seeker, who from then on misses no wake.
func (l *lobby) enter(room game.RoomCode, player game.ID, ended <-chan struct{}) *seeker {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := &seeker{room: room, player: player, ended: ended, woken: newSignal()}
	l.seekers[room] = append(l.seekers[room], s)
	return s
}

func (l *lobby) leave(s *seeker) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seekers[s.room] = slices.DeleteFunc(l.seekers[s.room], func(other *seeker) bool { return other == s })
	if len(l.seekers[s.room]) == 0 {
		delete(l.seekers, s.room)
	}
	if s.listed {
		l.notifier.Notify(roomTopic(s.room), game.ID{})
	}
}

// offer claims an opponent for a seeker and returns the pairing, which the caller
// must settle. If there is nobody, it leaves the seeker to be claimed by another.
func (l *lobby) offer(s *seeker, member game.Member, choosy bool) *pairing {
	l.mu.Lock()
	defer l.mu.Unlock()
	if s.hasEnded() {
		return nil
	}
	s.member = member
	opponent := l.opponentFor(s, choosy)
	if opponent == nil {
		if !s.listed {
			l.notifier.Notify(roomTopic(s.room), game.ID{})
		}
		s.offered, s.listed = true, true
		return nil
	}
	p := &pairing{earlier: opponent.member, later: member, settled: make(chan struct{})}
	p.abandoned = func() bool { return s.hasEnded() || opponent.hasEnded() }
	s.pairing, opponent.pairing = p, p
	for _, other := range l.seekers[s.room] {
		other.offered = other.offered && !p.includes(other.player)
	}
	return p
}

// opponentFor picks whoever has waited longest, but a last opponent only if
// there is nobody else. A choosy seeker refuses a third game running with them.
func (l *lobby) opponentFor(s *seeker, choosy bool) (again *seeker) {
	const pairOfGames = 2 // each has moved first once
	for _, other := range l.seekers[s.room] {
		mine, theirs := s.member.LastOpponent == other.player, other.member.LastOpponent == s.player
		switch {
		case !other.offered || other.player == s.player || other.hasEnded():
		case !mine && !theirs:
			return other
		case choosy && mine && theirs && min(s.member.Streak, other.member.Streak) >= pairOfGames:
		case again == nil || again.player == s.member.LastOpponent && !mine:
			again = other
		}
	}
	return again
}

// withdraw ends a seeker's offer, and returns the pairing that claimed it, if one has.
func (l *lobby) withdraw(s *seeker) (p *pairing) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p, s.pairing, s.offered = s.pairing, nil, false
	return p
}

// wake has the chosen players' seekers look at the room again.
func (l *lobby) wake(room game.RoomCode, chosen func(player game.ID) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.seekers[room] {
		if chosen(s.player) {
			s.woken.send()
		}
	}
}

// waiting lists the players who wait in a room, longest first, once for each seek.
func (l *lobby) waiting(room game.RoomCode) (players []game.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.seekers[room] {
		if s.listed {
			players = append(players, s.player)
		}
	}
	return players
}
