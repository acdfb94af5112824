package report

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

var letters = [2]string{match.A: "A", match.B: "B"}

// Match is a match so far, and the ways of writing it down.
type Match struct {
	Names    []string // of A and B
	Settings match.Settings
	SPRT     *match.SPRT // nil without a sequential test

	tally    match.Tally
	openings map[game.Position]bool
	repeats  int
}

// Add counts the next game, and returns match.ErrStop once the sequential test has decided.
func (r *Match) Add(g match.Game) error {
	r.tally.Add(g)
	if g.Number%2 == 1 {
		if r.openings == nil {
			r.openings = map[game.Position]bool{}
		}
		if r.openings[g.Opening] {
			r.repeats++
		}
		r.openings[g.Opening] = true
	}
	if r.SPRT != nil && r.SPRT.Accepted(&r.tally) != "" {
		return match.ErrStop
	}
	return nil
}

// Played returns the number of games.
func (r *Match) Played() int { return r.tally.Records[match.A].Total() }

// Standing says in a few words how A is doing.
func (r *Match) Standing() string { return describeOutcomes(r.tally.Records[match.A].Outcomes) }

// Label tells the players apart even when they have one name.
func (r *Match) Label(entrant int) string {
	return fmt.Sprintf("%s (%s)", letters[entrant], r.Names[entrant])
}

func describeOutcomes(o match.Outcomes) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", o.Wins, o.Draws, o.Losses)
}

// WriteText writes the result in words.
func (r *Match) WriteText(w io.Writer) error {
	var text strings.Builder
	row := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-13s%s\n", name, fmt.Sprintf(format, args...))
	}
	a, b := r.tally.Records[match.A], r.tally.Records[match.B]
	fmt.Fprintf(&text, "%s against %s: %s\n\n", r.Label(match.A), r.Label(match.B), describeSettings(r.Settings))
	row("A's games", "%s (%.1f%%)", r.Standing(), 100*a.Score())
	row("A's pairs", "%s on total seeds", describeOutcomes(r.tally.Pairs))
	row("mean margin", "%+.1f seeds", a.MeanMargin())
	row("Elo", "%s", describeElo(&r.tally))
	if r.SPRT != nil {
		row("test", "%s (log-likelihood ratio %+.2f; bounds ±%.2f)", r.describeTest(), r.SPRT.LLR(&r.tally), match.SPRTBound)
	}
	for entrant, record := range r.tally.Records {
		row(letters[entrant]+"'s time", "%.3f ms a move, longest answer %.3f ms", milliseconds(record.Clock.PerMove()), milliseconds(record.Clock.Longest))
	}
	if a.Forfeits+b.Forfeits > 0 {
		row("forfeits", "%d by A, %d by B; each counts as losing every seed", a.Forfeits, b.Forfeits)
	}
	if a.Clock.Random+b.Clock.Random > 0 {
		row("random moves", "%d for A, %d for B, where the agent had sent none in time", a.Clock.Random, b.Clock.Random)
	}
	if r.repeats > 0 {
		row("openings", "only %d in %d pairs; if both players repeat their moves, the interval is too narrow", len(r.openings), len(r.openings)+r.repeats)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (r *Match) describeTest() string {
	switch r.SPRT.Accepted(&r.tally) {
	case "H1":
		return fmt.Sprintf("H1 accepted: A is more than %g Elo ahead", r.SPRT.Elo0)
	case "H0":
		return fmt.Sprintf("H0 accepted: A is less than %g Elo ahead", r.SPRT.Elo1)
	}
	return "undecided"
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

// Result is the result for programs.
func (r *Match) Result() wire.MatchResult {
	player := func(entrant int) wire.MatchPlayer {
		record := r.tally.Records[entrant]
		return wire.MatchPlayer{
			Name: r.Names[entrant], Forfeits: record.Forfeits, RandomMoves: record.Clock.Random,
			MsPerMove: milliseconds(record.Clock.PerMove()), LongestMs: milliseconds(record.Clock.Longest),
		}
	}
	a := r.tally.Records[match.A]
	estimate, low, high := r.tally.Elo()
	result := wire.MatchResult{
		A: player(match.A), B: player(match.B),
		Games: a.Total(), MatchOutcomes: wire.MatchOutcomes(a.Outcomes), Score: a.Score(),
		Pairs: wire.MatchOutcomes(r.tally.Pairs), MeanMargin: a.MeanMargin(),
		Elo: finite(estimate), EloLow: finite(low), EloHigh: finite(high),
		RepeatedOpenings: r.repeats, MatchSettings: NewSettings(r.Settings),
	}
	if test := r.SPRT; test != nil {
		result.SPRT = &wire.SPRTResult{Elo0: test.Elo0, Elo1: test.Elo1, LLR: test.LLR(&r.tally), Accepted: test.Accepted(&r.tally)}
	}
	return result
}
