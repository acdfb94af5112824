package report

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"kalah/ai/match"
	"kalah/game"
)

//go:embed page.html page.css
var pageFiles embed.FS

var pageTemplate = template.Must(template.New("page.html").Funcs(template.FuncMap{
	"count":   count,
	"percent": func(share float64) int { return whole(100 * share) },
	"signed": func(format string, x float64) string {
		text := fmt.Sprintf(format, x)
		if strings.Trim(text, "+-0.") == "" {
			return text[1:]
		}
		return strings.Replace(text, "-", "−", 1)
	},
	"halves": func(points float64) string {
		if points == 0.5 {
			return "½"
		}
		return strings.Replace(fmt.Sprint(points), ".5", "½", 1)
	},
}).ParseFS(pageFiles, "*"))

// page is what the template is given.
type page struct {
	Tournament
	Description string
	Rows        []pageRow
	Pairings    []*pagePairing
	Forfeits    []pageGame
	// The ends of the scale on which the ratings are drawn.
	lowest, highest float64
}

type pageRow struct {
	match.Standing
	Name  string
	Cells []pageCell // of the cross table
}

type pageCell struct {
	match.Outcomes
	Opponent, Anchor string
	Self             bool
}

// pagePairing is the games of two entrants, seen from the higher in the standings.
type pagePairing struct {
	Anchor string
	Names  [2]string
	Points [2]float64
	Games  []pageGame
}

type pageGame struct {
	match.Game
	Link   string
	Names  [2]string // by side
	Side   game.Side // of the pairing's first entrant
	Result string    // for that entrant: won, drawn or lost
}

// Along returns how far along the scale a rating lies, in percent.
func (p page) Along(elo float64) string {
	return fmt.Sprintf("%.1f", 100*(elo-p.lowest)/(p.highest-p.lowest))
}

// WriteHTML writes a page that needs no server, no script and no other file.
func (t Tournament) WriteHTML(w io.Writer) error {
	p := page{Tournament: t, Description: describeSettings(t.Settings)}
	places := map[int]int{} // by entrant
	for place, s := range t.Standings {
		places[s.Entrant] = place
		p.lowest, p.highest = min(p.lowest, s.EloLow), max(p.highest, s.EloHigh)
		row := pageRow{Standing: s, Name: t.Names[s.Entrant]}
		for other, opponent := range t.Standings {
			row.Cells = append(row.Cells, pageCell{s.Against[opponent.Entrant], t.Names[opponent.Entrant], anchor(place, other), place == other})
		}
		p.Rows = append(p.Rows, row)
	}

	pairings := map[int]*pagePairing{}
	for _, g := range slices.SortedFunc(slices.Values(t.Games), func(a, b match.Game) int { return a.Number - b.Number }) {
		south, north := places[g.Entrants[game.South]], places[g.Entrants[game.North]]
		first, second := p.Rows[min(south, north)], p.Rows[max(south, north)]
		key := min(south, north)*len(places) + max(south, north)
		if pairings[key] == nil {
			pairings[key] = &pagePairing{
				Anchor: anchor(south, north), Names: [2]string{first.Name, second.Name},
				Points: [2]float64{first.Against[second.Entrant].Points(), second.Against[first.Entrant].Points()},
			}
		}
		shown := t.newPageGame(g, g.SideOf(first.Entrant))
		if pairings[key].Games = append(pairings[key].Games, shown); g.Forfeit != "" {
			p.Forfeits = append(p.Forfeits, shown)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(pairings)) {
		p.Pairings = append(p.Pairings, pairings[key])
	}
	return pageTemplate.Execute(w, p)
}

func (t Tournament) newPageGame(g match.Game, side game.Side) pageGame {
	at := 0
	if g.Forfeit != "" {
		at = len(g.Moves)
	}
	return pageGame{
		Game: g, Link: link(t.Server, g, at), Side: side,
		Names:  [2]string{t.Names[g.Entrants[game.South]], t.Names[g.Entrants[game.North]]},
		Result: []string{"lost", "drawn", "won"}[1+cmp.Compare(g.Margin(side), 0)],
	}
}

func anchor(place, other int) string {
	return fmt.Sprintf("games-%d-%d", 1+min(place, other), 1+max(place, other))
}
