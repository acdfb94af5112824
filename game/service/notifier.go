package service

import (
	"sync"

	"kalah/game"
)

// Topic is something that can be followed.
type Topic struct {
	kind topicKind
	id   game.ID
	room game.RoomCode
}

type topicKind uint8

const (
	ofGame     topicKind = iota
	ofPlayer             // any of their games, or their erasure
	ofPresence           // whether a player is connected
	ofRoom
)

func gameTopic(id game.ID) Topic         { return Topic{kind: ofGame, id: id} }
func playerTopic(id game.ID) Topic       { return Topic{kind: ofPlayer, id: id} }
func presenceTopic(id game.ID) Topic     { return Topic{kind: ofPresence, id: id} }
func roomTopic(code game.RoomCode) Topic { return Topic{kind: ofRoom, room: code} }

// bus is the Notifier within one process.
type bus struct {
	mu          sync.RWMutex
	subscribers map[Topic]map[*func(game.ID)]struct{}
}

func newBus() *bus { return &bus{subscribers: map[Topic]map[*func(game.ID)]struct{}{}} }

func (b *bus) Subscribe(topic Topic, wake func(game.ID)) (cancel func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.subscribers[topic] == nil {
		b.subscribers[topic] = map[*func(game.ID)]struct{}{}
	}
	b.subscribers[topic][&wake] = struct{}{}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if delete(b.subscribers[topic], &wake); len(b.subscribers[topic]) == 0 {
			delete(b.subscribers, topic)
		}
	}
}

func (b *bus) Notify(topic Topic, about game.ID) {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for wake := range b.subscribers[topic] {
		(*wake)(about)
	}
}

// signal wakes one goroutine. Signals that come while it is busy count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}
