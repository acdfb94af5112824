package report

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"kalah/game"
	"kalah/handlers/wire"
)

// stages divide a game by the thirds of its seeds that have reached the stores.
var stages = [...]string{"opening", "middle game", "endgame"}

func stageOf(p game.Position) int {
	banked := p.Stores[game.South] + p.Stores[game.North]
	return len(stages) * banked / (banked + p.InPlay())
}

// Review sums up where the players of some games went wrong.
type Review struct {
	Server url.URL // whose analysis board the worst moves link to
	Only   string  // if set, the one player to sum up
	Worst  int     // how many moves to list for each

	players []*reviewed
}

// reviewed is one player's moves.
type reviewed struct {
	name            string
	games, forfeits int
	stages          [len(stages)]losses
	all             losses
	mistakes        []mistake
}

type losses struct{ moves, mistakes, seeds, proven int }

func (l *losses) add(v game.Verdict) {
	l.moves, l.mistakes, l.seeds = l.moves+1, l.mistakes+min(v.Loss, 1), l.seeds+v.Loss
	if v.Exact {
		l.proven++
	}
}

type mistake struct {
	game.Verdict
	in       *Recorded
	index    int
	position game.Position
}

// Add counts the verdicts on a game's moves, and returns them as they are shown to programs.
func (r *Review) Add(g Recorded, verdicts []game.Verdict) wire.GameReview {
	var players [2]*reviewed
	for _, side := range game.Sides {
		if players[side] = r.player(g.Names[side]); players[side] != players[side.Other()] {
			players[side].games++
		}
		if g.Forfeited(side) {
			players[side].forfeits++
		}
	}
	position := g.Opening
	for i, verdict := range verdicts {
		player := players[verdict.Side]
		player.stages[stageOf(position)].add(verdict)
		if player.all.add(verdict); verdict.Loss > 0 {
			player.mistakes = append(player.mistakes, mistake{verdict, &g, i, position})
		}
		position.Sow(verdict.Pit, g.Rule)
	}
	return wire.GameReview{
		Game: g.Number, South: g.Names[game.South], North: g.Names[game.North], Start: g.Opening.String(),
		Rule: wire.NewRule(g.Rule), Review: wire.NewReview(verdicts),
	}
}

func (r *Review) player(name string) *reviewed {
	if i := slices.IndexFunc(r.players, func(p *reviewed) bool { return p.name == name }); i >= 0 {
		return r.players[i]
	}
	r.players = append(r.players, &reviewed{name: name})
	return r.players[len(r.players)-1]
}

// WriteText writes each player's losses by stage, and its worst moves.
func (r *Review) WriteText(w io.Writer) error {
	var sections []string
	for _, player := range r.players {
		if r.Only == "" || r.Only == player.name {
			sections = append(sections, player.describeLosses()+r.describeWorst(player.mistakes))
		}
	}
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

func (p *reviewed) describeLosses() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s", p.name, count(p.games, "game"))
	if p.forfeits > 0 {
		fmt.Fprintf(&text, ", %d forfeited", p.forfeits)
	}
	text.WriteString("\n\n  stage        moves  mistakes  seeds lost a move  proven\n")
	row := func(stage string, l losses) {
		if l.moves > 0 {
			fmt.Fprintf(&text, "  %-11s %6d %9d %18.2f %6d%%\n", stage, l.moves, l.mistakes, float64(l.seeds)/float64(l.moves), 100*l.proven/l.moves)
		}
	}
	for i, stage := range stages {
		row(stage, p.stages[i])
	}
	row("all", p.all)
	return text.String()
}

func (r *Review) describeWorst(mistakes []mistake) string {
	var text strings.Builder
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return b.Loss - a.Loss })
	for _, m := range mistakes[:min(r.Worst, len(mistakes))] {
		lost := count(m.Loss, "seed")
		if !m.Exact {
			lost = "about " + lost
		}
		fmt.Fprintf(&text, "\n  Game %d, move %d: pit %d lost %s; pit %d was better (%+d instead of %+d)\n    %s\n    %s\n",
			m.in.Number, m.index+1, m.Pit, lost, m.BestPit, m.BestScore, m.Score, m.position, link(r.Server, m.in.Game, m.index))
	}
	return text.String()
}
