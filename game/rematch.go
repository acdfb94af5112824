package game

// Score is the running score of a series of rematches.
type Score struct {
	Wins  [2]int // by side
	Draws int
}

// Series returns the score so far, by this game's sides and with its result, if
// the game is a rematch or has one.
func (g *Game) Series() (_ Score, inSeries bool) {
	score := g.Earlier
	switch result, over := g.Result(); {
	case over && result.Draw:
		score.Draws++
	case over:
		score.Wins[result.Winner]++
	}
	return score, !g.RematchOf.IsZero() || !g.Rematch.IsZero()
}

// Offered reports whether the game is a rematch that waits to be accepted.
func (g *Game) Offered() bool { return !g.Invited.IsZero() && g.Status() == Waiting }

// OfferRematch returns a game from the same start in which the players have
// changed sides, so that the other one moves first. It waits for the caller's
// opponent, and belongs to no room.
func (g *Game) OfferRematch(id, caller ID, now Moment) (Game, error) {
	switch {
	case g.Opponent != Remote:
		return Game{}, Refuse(NotAvailable, "Only a remote game has a rematch. Start a new game instead.")
	case g.Status() != Finished:
		return Game{}, Refuse(GameNotOver, "A rematch can be offered once this game is over.")
	case g.Names[South] == "" || g.Names[North] == "":
		return Game{}, ErrOpponentGone
	}
	score, _ := g.Series()
	next := unseated(id, g.Settings, now)
	next.RematchOf, next.Earlier.Draws = g.ID, score.Draws
	for _, side := range Sides {
		next.Earlier.Wins[side.Other()] = score.Wins[side]
		if g.Seats[side] == caller {
			next.seat(side.Other(), Player{caller, g.Names[side]})
		} else {
			next.Invited = g.Seats[side]
		}
	}
	g.SetRematch(id)
	return next, nil
}

// SetRematch names the game's rematch, or with the zero ID withdraws it. The
// version rises, so that whoever follows the game hears of it.
func (g *Game) SetRematch(id ID) {
	g.Rematch = id
	g.Version++
}
