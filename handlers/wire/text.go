package wire

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"kalah/game"
)

// Text draws a game for a terminal: its moves from an index on, the board with
// its pit numbers, and what comes next.
func Text(played *game.Game, from int, view View) string {
	if played.Status() == game.Cancelled {
		return fmt.Sprintf("Game %s is cancelled, as nobody had joined it.\n", played.ID)
	}
	var text strings.Builder
	g := NewGame(played, view)
	fmt.Fprintf(&text, "Game %s, version %d%s\n", g.ID, g.Version, ruleNotes[played.Rule])
	for _, move := range played.Moves(from) {
		text.WriteString(sentence(move))
	}
	fmt.Fprintf(&text, "\n%s\n%s", Draw(played.Position(), g.label("south", g.Players.South), g.label("north", g.Players.North)), g.outlook())
	return text.String()
}

var ruleNotes = map[game.Rule]string{game.EmptyCapture: ", with empty capture", game.Avalanche: ", Avalanche"}

// Draw draws a board as it lies on a table, with south at the bottom and a label
// beside each row.
func Draw(p game.Position, south, north string) string {
	digits := 2
	for _, side := range game.Sides {
		digits = max(digits, len(strconv.Itoa(max(p.Stores[side], slices.Max(p.Row(side))))))
	}
	var numbers, pits [2]string
	for _, side := range game.Sides {
		for column := 1; column <= p.Pits; column++ {
			pit := column
			if side == game.North {
				pit = p.Pits + 1 - column
			}
			numbers[side] += fmt.Sprintf("%*d", digits+3, pit)
			pits[side] += fmt.Sprintf(" (%*d)", digits, p.Seeds(side, pit))
		}
	}
	// The margin is as wide as north's store, and "pit" stands in it.
	margin := strings.Repeat(" ", digits+5)
	return strings.Join([]string{
		margin + " <- " + north,
		margin[4:] + "pit" + numbers[game.North],
		margin + pits[game.North],
		fmt.Sprintf("  [%*d]%*s[%*d]", digits, p.Stores[game.North], len(pits[game.South])+2, "", digits, p.Stores[game.South]),
		margin + pits[game.South],
		margin[4:] + "pit" + numbers[game.South],
		margin + " " + south + " ->\n",
	}, "\n")
}

func sentence(move game.Move) string {
	laps, swept, sweeper := 0, 0, game.South
	for _, step := range move.Steps() {
		if step.Type == game.StepPickup {
			laps++
		}
		if step.Type == game.StepSweep {
			swept, sweeper = swept+step.Seeds, step.To
		}
	}
	sentence := fmt.Sprintf("%s sows pit %d", capital(move.Side.String()), move.Pit)
	if laps > 1 {
		sentence += fmt.Sprintf(" in %d laps", laps)
	}
	if move.Captured > 0 {
		sentence += fmt.Sprintf(" and captures %d", move.Captured)
	}
	if move.ExtraTurn {
		sentence += " and moves again"
	}
	if swept > 0 {
		sentence += fmt.Sprintf("; %s takes the last %d", sweeper, swept)
	}
	return sentence + ".\n"
}

func (g *Game) label(side string, player *Seat) string {
	label := side
	if player != nil {
		label += ": " + player.Name
	} else if side == "north" && g.Level != "" {
		label += ": the computer, " + g.Level
	}
	if slices.Contains(g.You, side) {
		label += " (you)"
	}
	return label
}

func (g *Game) outlook() string {
	switch {
	case g.Result != nil:
		return g.Result.sentence(g.Board)
	case g.Status == "waiting" && g.RematchOf != "":
		return "Waiting for the rematch to be accepted.\n"
	case g.Invite != "":
		return "Waiting for an opponent to join with the invite " + g.Invite + "\n"
	case g.Status == "waiting":
		return "Waiting for an opponent to join.\n"
	}
	outlook := fmt.Sprintf("%s to move: pit %s.", capital(g.Turn), strings.ReplaceAll(strings.Trim(fmt.Sprint(g.LegalMoves), "[]"), " ", ", "))
	if g.RemainingMs != nil {
		outlook += fmt.Sprintf(" %v left.", (time.Duration(*g.RemainingMs) * time.Millisecond).Truncate(time.Second/10))
	}
	return outlook + "\n"
}

func (r *Result) sentence(board Board) string {
	most, least := max(board.South.Store, board.North.Store), min(board.South.Store, board.North.Store)
	switch {
	case r.Reason == "resigned":
		return capital(r.Winner) + " wins by resignation.\n"
	case r.Reason == "timeout":
		return capital(r.Winner) + " wins on time.\n"
	case r.Winner == "draw":
		return fmt.Sprintf("A draw, %d to %d.\n", most, least)
	}
	return fmt.Sprintf("%s wins, %d to %d.\n", capital(r.Winner), most, least)
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
