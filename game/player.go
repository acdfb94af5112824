package game

// Player is whoever holds a token. The zero Player is a caller without one.
type Player struct {
	ID   ID
	Name string
}

// DefaultName is the name of a player who gave none.
const DefaultName = "Guest"

// Record counts a player's results at one level.
type Record struct {
	Wins, Losses, Draws, UnassistedWins int
}

// Records is indexed by Level. It also serves as a difference between two.
type Records [len(Levels)]Record

// Plus adds a difference.
func (r Records) Plus(other Records) Records { return r.combined(other, 1) }

// Minus returns the difference that leads from other to r.
func (r Records) Minus(other Records) Records { return r.combined(other, -1) }

func (r Records) combined(other Records, sign int) Records {
	for level, record := range other {
		r[level].Wins += sign * record.Wins
		r[level].Losses += sign * record.Losses
		r[level].Draws += sign * record.Draws
		r[level].UnassistedWins += sign * record.UnassistedWins
	}
	return r
}

// Counted reports whether the result goes into its creator's records. Those are
// kept against the computer, on the boards and rules that are commonly played.
func (g *Game) Counted() bool {
	if g.Opponent != Computer || !g.Owned() || g.Start.Pits != UsualPits || g.Rule == Avalanche {
		return false
	}
	return g.SeedsPerPit() >= 3 && g.SeedsPerPit() <= 6
}

// Tally returns what the game, as it stands, adds to its creator's records.
func (g *Game) Tally() (tally Records) {
	result, over := g.Result()
	if !over || !g.Counted() {
		return tally
	}
	switch record := &tally[g.Level]; {
	case result.Draw:
		record.Draws = 1
	case result.Winner == ComputerSide:
		record.Losses = 1
	case g.Assisted:
		record.Wins = 1
	default:
		record.Wins, record.UnassistedWins = 1, 1
	}
	return tally
}
