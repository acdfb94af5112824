package limits

import (
	"cmp"
	"sync"

	"kalah/game"
	"kalah/handlers/wire"
)

var (
	errOverShare = game.Refuse(wire.RateLimited, "Your address has too many connections open. Close some first.")
	errFull      = game.Refuse(game.Unavailable, "The server has as many connections open as it can serve. Retry later.")
)

// anyProxy holds the proxies' connections between requests. They carry everyone,
// so it has no share of its own.
const anyProxy = ""

// claim is what one connection holds, and for whom.
type claim struct {
	client string
	// base is the weight of its state, and text that of what it is reading or writing.
	base, text int
	idle       bool
	// stream marks a connection that has been taken from net/http to wait cheaply.
	stream bool
}

func (c claim) weight() int { return c.base + c.text }

// holder sums one client's claims.
type holder struct {
	conns  map[*conn]struct{}
	weight int
	// loose is the weight that is not in streams, which have limits of their own.
	loose int
}

// nothingHeld stands for a client with no connections. It is never changed.
var nothingHeld = new(holder)

// connections keeps the open connections within their limits. A full server makes
// room at the cost of the client with the most loose weight, so that clients who
// stall their requests end up pushing out only each other.
type connections struct {
	limit Capacity

	mu      sync.Mutex
	weight  int
	holders map[string]*holder
}

// update changes a connection's claim, unless there is no room for the change.
func (c *conn) update(change func(*claim)) (err error) {
	all := c.all
	all.mu.Lock()
	defer all.mu.Unlock()
	if c.closed {
		return nil
	}
	wanted := c.claim
	change(&wanted)
	all.count(c, -1)
	moves := c.holder == nil || wanted.client != c.claim.client
	if moves || wanted.weight() > c.claim.weight() {
		err = all.makeRoom(c, wanted)
	}
	if err == nil {
		if moves {
			all.leave(c)
			all.join(c, wanted.client)
		}
		c.claim = wanted
	}
	all.count(c, +1)
	return err
}

// release gives up a connection's claim for good.
func (all *connections) release(c *conn) {
	all.count(c, -1)
	all.leave(c)
	c.closed = true
}

// count adds a connection's claim to the sums, or with a sign of -1 takes it out.
func (all *connections) count(c *conn, sign int) {
	if c.holder == nil {
		return
	}
	weight := sign * c.claim.weight()
	all.weight += weight
	c.holder.weight += weight
	if !c.claim.stream {
		c.holder.loose += weight
	}
}

func (all *connections) join(c *conn, client string) {
	if all.holders[client] == nil {
		all.holders[client] = &holder{conns: map[*conn]struct{}{}}
	}
	c.holder = all.holders[client]
	c.holder.conns[c] = struct{}{}
}

func (all *connections) leave(c *conn) {
	if c.holder == nil {
		return
	}
	if delete(c.holder.conns, c); len(c.holder.conns) == 0 {
		delete(all.holders, c.claim.client)
	}
	c.holder = nil
}

// makeRoom closes other connections until c's claim fits, or refuses the claim.
func (all *connections) makeRoom(c *conn, wanted claim) error {
	hasShare := all.limit.PerClient > 0 && wanted.client != anyProxy
	for {
		own := cmp.Or(all.holders[wanted.client], nothingHeld)
		giver := own
		if !hasShare || own.weight+wanted.weight() <= all.limit.PerClient {
			if all.limit.Total == 0 || all.weight+wanted.weight() <= all.limit.Total {
				return nil
			}
			for _, other := range all.holders {
				if other.loose > max(giver.loose, own.loose+wanted.weight()) {
					giver = other
				}
			}
		}

		victim := giver.expendable(c, giver != own)
		switch {
		case victim != nil:
			all.release(victim)
			_ = victim.Conn.Close()
		case hasShare && own.weight > 0:
			return errOverShare
		default:
			return errFull
		}
	}
}

// expendable returns an idle connection, or else, if allowed, a busy one that is
// not a stream.
func (h *holder) expendable(spared *conn, evenBusy bool) (busy *conn) {
	for c := range h.conns {
		if c == spared {
			continue
		}
		if c.claim.idle {
			return c
		}
		if evenBusy && !c.claim.stream {
			busy = c
		}
	}
	return busy
}
