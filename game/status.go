package game

// Status is a game's stage. Its numbers are stored: never reorder them.
type Status uint8

// The stages of a game. Only a remote game waits, and resigning it then cancels it.
const (
	Waiting Status = iota
	Playing
	Finished
	Cancelled
)

// Statuses lists the stages in which a game appears among its players' games.
var Statuses = [...]Status{Waiting, Playing, Finished}

func (s Status) String() string { return [...]string{"waiting", "playing", "finished", "cancelled"}[s] }

// Reason is why a game ended. Its numbers are stored: never reorder them.
type Reason uint8

// The ways a game ends.
const (
	Played Reason = iota
	Resigned
	Timeout
)

func (r Reason) String() string { return [...]string{"played", "resigned", "timeout"}[r] }

// Result is how a finished game came out.
type Result struct {
	Draw   bool
	Winner Side // unless Draw
	Reason Reason
}

// Forfeit is an ending that the board does not show. The zero Forfeit is none.
type Forfeit struct {
	Reason Reason
	Loser  Side
}

// Status returns the game's stage.
func (g *Game) Status() Status {
	switch seatFree := g.Opponent == Remote && (g.Seats[South].IsZero() || g.Seats[North].IsZero()); {
	case seatFree && g.Forfeit.Reason != Played:
		return Cancelled
	case g.Forfeit.Reason != Played || g.position.Over():
		return Finished
	case seatFree:
		return Waiting
	}
	return Playing
}

// Result returns how the game came out, if it is Finished.
func (g *Game) Result() (_ Result, over bool) {
	switch {
	case g.Status() != Finished:
		return Result{}, false
	case g.Forfeit.Reason != Played:
		return Result{Winner: g.Forfeit.Loser.Other(), Reason: g.Forfeit.Reason}, true
	}
	return g.position.Result()
}

// Result returns what the stores say, if the game has been played out.
func (p Position) Result() (_ Result, over bool) {
	switch lead := p.Lead(South); {
	case !p.Over():
		return Result{}, false
	case lead < 0:
		return Result{Winner: North}, true
	default:
		return Result{Winner: South, Draw: lead == 0}, true
	}
}
