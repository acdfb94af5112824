package game

import "time"

// Moment is one instant on two clocks.
type Moment struct {
	Wall time.Time
	// Uptime is how long the service has run in all its life. Move clocks use
	// it, so they stand still while the server is down and ignore changes to
	// the system's time.
	Uptime time.Duration
}

// outageGrace is the least time to move that a player has after an outage,
// unless a whole move is shorter: enough to notice and reconnect.
const outageGrace = time.Minute

// Ticking reports whether the side to move is on the clock.
func (g *Game) Ticking() bool { return g.MoveTime > 0 && g.Status() == Playing }

// Remaining returns the time left for the present move.
func (g *Game) Remaining(now Moment) time.Duration {
	switch {
	case g.Ticking():
		return min(max(g.Deadline-now.Uptime, 0), g.MoveTime)
	case g.Status() == Waiting:
		return g.MoveTime
	}
	return 0
}

func (g *Game) restartClock(now Moment) {
	if g.Deadline = 0; g.Ticking() {
		g.Deadline = now.Uptime + g.MoveTime
	}
}

// Excuse extends the deadline after an outage that ended at the given Uptime.
func (g *Game) Excuse(outageEnd time.Duration) {
	if g.Ticking() {
		g.Deadline = max(g.Deadline, outageEnd+min(g.MoveTime, outageGrace))
	}
}

// Expire ends the game if the side to move is out of time, and reports whether
// it did.
func (g *Game) Expire(now Moment) bool {
	if !g.Ticking() || g.Remaining(now) > 0 {
		return false
	}
	g.Forfeit = Forfeit{Timeout, g.position.Turn}
	g.advance(now)
	return true
}
