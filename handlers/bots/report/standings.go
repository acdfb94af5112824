package report

import (
	"fmt"
	"io"
	"math"
	"net/url"
	"strconv"
	"strings"

	"kalah/ai/match"
	"kalah/handlers/wire"
)

// Tournament is a tournament so far.
type Tournament struct {
	Title     string
	Settings  match.Settings
	Server    url.URL // whose analysis board the games link to
	Names     []string
	Faults    []error // by entrant: why it failed its trial, or nil
	Games     []match.Game
	Unplayed  int // games that running it again would play
	Standings []match.Standing
}

// WriteCSV writes the standings for a spreadsheet.
func (t Tournament) WriteCSV(w io.Writer) error {
	rows := [][]string{strings.Split("rank,name,games,wins,draws,losses,forfeits,points,elo,eloLow,eloHigh,meanMargin,randomMoves", ",")}
	for _, s := range t.Standings {
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), wire.CellText(t.Names[s.Entrant]), strconv.Itoa(s.Total()),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), strconv.Itoa(s.Forfeits), fmt.Sprint(s.Points()),
			strconv.Itoa(whole(s.Elo)), strconv.Itoa(whole(s.EloLow)), strconv.Itoa(whole(s.EloHigh)),
			fmt.Sprintf("%.2f", s.MeanMargin()), strconv.Itoa(s.Clock.Random),
		})
	}
	return wire.WriteCSV(w, rows)
}

func whole(x float64) int { return int(math.Round(x)) }

// WriteText writes the standings for a terminal. Names come last, as their widths vary.
func (t Tournament) WriteText(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s of %s: %s\n\n", count(len(t.Games), "game"), count(len(t.Standings), "player"), describeSettings(t.Settings))
	text.WriteString("rank  points    won  drawn   lost  forfeits          Elo  name\n")
	for _, s := range t.Standings {
		fmt.Fprintf(&text, "%4d %7.1f %6d %6d %6d %9d %+6d ± %3d  %s\n",
			s.Rank, s.Points(), s.Wins, s.Draws, s.Losses, s.Forfeits, whole(s.Elo), whole(s.EloHigh-s.Elo), t.Names[s.Entrant])
	}
	for entrant, fault := range t.Faults {
		if fault != nil {
			fmt.Fprintf(&text, "%-56s%s\n", "   -  left out, as it failed its trial", t.Names[entrant])
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
