package service

import (
	"sync"
	"time"

	"kalah/game"
)

// presenceGrace is how long a player still counts as connected after their last
// connection closes. It covers a reload, and the gap between two long polls.
const presenceGrace = 3 * time.Second

// presence knows which players have a stream, a wait or a seek open.
type presence struct {
	notifier Notifier

	mu      sync.RWMutex
	players map[game.ID]*visit
}

type visit struct {
	connections int
	lastClosed  time.Time
	ending      *time.Timer
}

// Connected reports whether a player has a stream, a wait or a seek open, or
// had one a moment ago.
func (s *Service) Connected(player game.ID) bool {
	s.presence.mu.RLock()
	defer s.presence.mu.RUnlock()
	return s.presence.players[player] != nil
}

// connect counts one connection until disconnect is called.
func (p *presence) connect(player game.ID) (disconnect func()) {
	if player.IsZero() {
		return func() {}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	v := p.players[player]
	if v == nil {
		v = &visit{ending: time.AfterFunc(presenceGrace, func() { p.endVisit(player) })}
		p.players[player] = v
		p.notifier.Notify(presenceTopic(player), game.ID{})
	}
	v.connections++
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		v.connections--
		v.lastClosed = time.Now()
		v.ending.Reset(presenceGrace)
	}
}

func (p *presence) endVisit(player game.ID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if v := p.players[player]; v != nil && v.connections == 0 && time.Since(v.lastClosed) >= presenceGrace {
		delete(p.players, player)
		p.notifier.Notify(presenceTopic(player), game.ID{})
	}
}
