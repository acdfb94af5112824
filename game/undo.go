package game

import "slices"

// CanUndo reports whether there is something for Undo to take back.
func (g *Game) CanUndo() bool {
	return g.Opponent != Remote && (g.Forfeit.Reason == Resigned || g.lastHumanMove() >= 0)
}

// Undo takes back a resignation or else the last move that a person made, with
// the computer's moves after it.
func (g *Game) Undo(now Moment) error {
	switch {
	case g.Opponent == Remote:
		return Refuse(NotAvailable, "A move in a remote game cannot be taken back. Play on, or resign.")
	case !g.CanUndo():
		return Refuse(NothingToUndo, "You have no move to take back. Play one first.")
	case g.Forfeit.Reason == Resigned:
		g.Forfeit = Forfeit{}
	default:
		kept := g.lastHumanMove()
		g.position = g.Moves(kept)[0].Before
		g.history = slices.Clip(g.history[:kept])
	}
	g.Assisted = true
	g.advance(now)
	return nil
}

// lastHumanMove returns an index into the history, or -1.
func (g *Game) lastHumanMove() int {
	for i, ply := range slices.Backward(g.history) {
		if g.Opponent != Computer || ply.Side != ComputerSide {
			return i
		}
	}
	return -1
}
