// Package limits gives each client a share of the server's requests, streams,
// connections, memory and disk, so that no client can hurt the others. A client
// is an IPv4 address or an IPv6 /64. The engine shares out its own cores.
package limits

import (
	"net/http"
	"sync"
	"time"

	"kalah/game"
	"kalah/handlers/wire"
)

// Config says what clients may have. Each zero turns its limit off.
type Config struct {
	// Requests, Games and Players count one client's calls.
	Requests, Games, Players Rate
	// Disk counts the bytes that one client adds to the data file.
	Disk Rate
	// Guesses counts one client's wrong room codes and links.
	Guesses Rate
	// Streams counts open event streams and long polls.
	Streams Capacity
	// Connections counts open connections by their weight in memory.
	Connections Capacity
}

// Capacity is how many may be open at once.
type Capacity struct{ Total, PerClient int }

// ExceededError refuses a client that has used up an allowance.
type ExceededError struct {
	// Wait is the time until the same request would be admitted.
	Wait    time.Duration
	refusal error
}

func (e *ExceededError) Error() string { return e.refusal.Error() }
func (e *ExceededError) Unwrap() error { return e.refusal }

// Limiter enforces a Config. It is safe for concurrent use.
type Limiter struct {
	proxies                                 Proxies
	requests, games, players, disk, guesses *allowance
	connections                             *connections

	streams Capacity
	mu      sync.Mutex
	open    int
	openFor map[string]int
}

// New returns a Limiter that believes what these proxies say of their clients.
func New(config Config, proxies Proxies) *Limiter {
	return &Limiter{
		proxies:  proxies,
		requests: newAllowance(config.Requests, "Too many requests from your address. Wait for Retry-After, then go more slowly."),
		games:    newAllowance(config.Games, "Too many new games from your address. Wait for Retry-After, then go more slowly."),
		players:  newAllowance(config.Players, "Too many new players from your address. Wait for Retry-After, then go more slowly."),
		disk: newAllowance(config.Disk,
			"Your address has stored as much as this server allows it for now. Wait for Retry-After, then go more slowly."),
		guesses: newAllowance(config.Guesses,
			"Too many wrong room codes or links have come from your address. Check yours, and try again in a few seconds."),
		connections: &connections{limit: config.Connections, holders: map[string]*holder{}},
		streams:     config.Streams, openFor: map[string]int{},
	}
}

// Client names the client that made a request.
func (l *Limiter) Client(r *http.Request) string {
	if c := connOf(r); c != nil && c.peer != anyProxy {
		return c.peer
	}
	return clientAt(l.proxies.Sender(r))
}

// Proxied reports whether a request came through a trusted proxy.
func (l *Limiter) Proxied(r *http.Request) bool { return connOf(r).peer == anyProxy }

// Searcher is a client's name for the engine. Where clients have no limits it is
// empty, which there means no share.
func (l *Limiter) Searcher(client string) string {
	if l.requests == nil {
		return ""
	}
	return client
}

// Request counts a call of the API.
func (l *Limiter) Request(client string) error { return l.requests.take(client) }

// MayGuess refuses a client that has sent too many wrong codes. It must refuse
// the right code as well, or the refusals would tell the two apart.
func (l *Limiter) MayGuess(client string) error { return l.guesses.require(client, 1) }

// GuessedWrong counts a room code or a link that does not exist.
func (l *Limiter) GuessedWrong(client string) { l.guesses.spend(client, 1) }

// OpenStream counts a stream or a long poll until release is called, which may
// be after the request has ended.
func (l *Limiter) OpenStream(r *http.Request) (release func(), _ error) {
	client := l.Client(r)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.streams.PerClient > 0 && l.openFor[client] >= l.streams.PerClient:
		return nil, game.Refuse(wire.RateLimited, "Your address has %d streams and waits open. Close some first.", l.streams.PerClient)
	case l.streams.Total > 0 && l.open >= l.streams.Total:
		return nil, game.Refuse(game.Unavailable, "The server has as many streams and waits open as it can serve. Retry later.")
	}
	l.open++
	l.openFor[client]++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.open--
		if l.openFor[client]--; l.openFor[client] == 0 {
			delete(l.openFor, client)
		}
	}, nil
}
