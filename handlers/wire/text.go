package wire

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"kalah/game"
)

// Text draws a game for a terminal: its moves from an index on, the board with
// its pit numbers, and what comes next.
func Text(played *game.Game, from int, view View) string {
	if played.Cancelled() {
		return fmt.Sprintf("Game %s is cancelled, as nobody had joined it.\n", played.ID)
	}
	var text strings.Builder
	g := NewGame(played, view)
	fmt.Fprintf(&text, "Game %s, version %d\n", g.ID, g.Version)
	for _, move := range NewMoves(played, from) {
		text.WriteString(move.sentence())
	}

	north := slices.Clone(g.Board.North.Pits)
	slices.Reverse(north[:])
	fmt.Fprintf(&text, "\n        <- %s\n", g.label("north", g.Players.North))
	text.WriteString("   pit    6    5    4    3    2    1\n")
	fmt.Fprintf(&text, "       %s\n", cells(north[:]))
	fmt.Fprintf(&text, "  [%2d]%32s[%2d]\n", g.Board.North.Store, "", g.Board.South.Store)
	fmt.Fprintf(&text, "       %s\n", cells(g.Board.South.Pits[:]))
	text.WriteString("   pit    1    2    3    4    5    6\n")
	fmt.Fprintf(&text, "        %s ->\n\n", g.label("south", g.Players.South))

	text.WriteString(g.outlook())
	return text.String()
}

func cells(pits []int) (row string) {
	for _, seeds := range pits {
		row += fmt.Sprintf(" (%2d)", seeds)
	}
	return row
}

func (m Move) sentence() string {
	sentence := fmt.Sprintf("%s sows pit %d", capital(m.Side), m.Pit)
	if m.Captured > 0 {
		sentence += fmt.Sprintf(" and captures %d", m.Captured)
	}
	if m.ExtraTurn {
		sentence += " and moves again"
	}
	swept, sweeper := 0, ""
	for _, step := range m.Steps {
		if step.Type == "sweep" {
			swept, sweeper = swept+step.Seeds, step.To
		}
	}
	if swept > 0 {
		sentence += fmt.Sprintf("; %s takes the last %d", sweeper, swept)
	}
	return sentence + ".\n"
}

func (g *Game) label(side string, player *Player) string {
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
