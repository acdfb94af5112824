package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/wire"
)

var seatNames = [2]string{"A", "B"}

// matchReport is a match so far, and the ways of writing it down.
type matchReport struct {
	names    [2]string // by match.Seat
	settings match.Settings
	tally    match.Tally
}

// label tells the players apart even when they have one name.
func (r *matchReport) label(seat match.Seat) string {
	return fmt.Sprintf("%s (%s)", seatNames[seat], r.names[seat])
}

func describeOutcomes(o match.Outcomes) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", o.Wins, o.Draws, o.Losses)
}

func (r *matchReport) writeText(w io.Writer) error {
	var text strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-13s%s\n", name, fmt.Sprintf(format, args...))
	}
	fmt.Fprintf(&text, "%s against %s: %d seeds a pit, %s rule, random seed %d\n\n",
		r.label(match.A), r.label(match.B), r.settings.SeedsPerPit, r.settings.Rule, r.settings.Seed)
	row("A's games", "%s (%.1f%%)", describeOutcomes(r.tally.Games), 100*r.tally.Games.Score())
	row("A's pairs", "%s on total seeds", describeOutcomes(r.tally.Pairs))
	row("mean margin", "%+.1f seeds", r.tally.MeanMargin())
	row("Elo", "%s", describeElo(&r.tally))
	for seat, clock := range r.tally.Clocks {
		row(seatNames[seat]+"'s time", "%.3f ms a move, longest answer %.3f ms", milliseconds(clock.PerMove()), milliseconds(clock.Longest))
	}
	if forfeits := r.tally.Forfeits; forfeits != [2]int{} {
		row("forfeits", "%d by A, %d by B; each counts as losing every seed", forfeits[match.A], forfeits[match.B])
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func describeElo(tally *match.Tally) string {
	estimate, low, high := tally.Elo()
	var interval string
	switch {
	case finite(low) == nil && finite(high) == nil:
		return "too few games to tell"
	case finite(high) == nil:
		interval = fmt.Sprintf("at least %+.0f", low)
	case finite(low) == nil:
		interval = fmt.Sprintf("at most %+.0f", high)
	default:
		interval = fmt.Sprintf("%+.0f to %+.0f", low, high)
	}
	if finite(estimate) == nil {
		return interval + " (95% interval)"
	}
	return fmt.Sprintf("%+.0f (95%% interval: %s)", estimate, interval)
}

// finite returns nil for infinity, which JSON cannot hold.
func finite(x float64) *float64 {
	if math.IsInf(x, 0) {
		return nil
	}
	return &x
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (r *matchReport) summary() wire.MatchResult {
	player := func(seat match.Seat) wire.MatchPlayer {
		clock := r.tally.Clocks[seat]
		return wire.MatchPlayer{
			Name: r.names[seat], Forfeits: r.tally.Forfeits[seat],
			MsPerMove: milliseconds(clock.PerMove()), LongestMs: milliseconds(clock.Longest),
		}
	}
	estimate, low, high := r.tally.Elo()
	return wire.MatchResult{
		A: player(match.A), B: player(match.B),
		Games: r.tally.Games.Total(), MatchOutcomes: wire.MatchOutcomes(r.tally.Games), Score: r.tally.Games.Score(),
		Pairs: wire.MatchOutcomes(r.tally.Pairs), MeanMargin: r.tally.MeanMargin(),
		Elo: finite(estimate), EloLow: finite(low), EloHigh: finite(high),
		SeedsPerPit: r.settings.SeedsPerPit, EmptyCapture: r.settings.Rule == game.EmptyCapture, RandomSeed: r.settings.Seed,
	}
}

func (r *matchReport) line(g match.Game) wire.MatchGame {
	line := wire.MatchGame{
		Game: g.Number, South: r.names[g.Seat(game.South)], North: r.names[g.Seat(game.North)], SideOfA: g.SideOfA.String(),
		EmptyCapture: r.settings.Rule == game.EmptyCapture, Start: g.Opening.String(), History: []wire.Ply{},
		Position: g.Final.String(), Winner: "draw", Margin: g.Margin, Forfeit: string(g.Forfeit),
	}
	for _, move := range g.Moves {
		line.History = append(line.History, wire.Ply{Side: move.Side.String(), Pit: move.Pit})
	}
	if g.Margin > 0 {
		line.Winner = g.SideOfA.String()
	} else if g.Margin < 0 {
		line.Winner = g.SideOfA.Other().String()
	}
	return line
}
