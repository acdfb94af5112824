package ai_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"kalah/ai"
	"kalah/ai/packed"
	"kalah/ai/suite"
	"kalah/game"
)

// scaled is less under -short, which the race detector runs: it slows a search a hundredfold.
func scaled(amount int) int {
	if testing.Short() {
		return amount / 10
	}
	return amount
}

// newEngine has its tables for every rule.
func newEngine(t *testing.T, config ai.Config) *ai.Engine {
	t.Helper()
	if testing.Short() {
		config.EndgameSeeds = min(config.EndgameSeeds, 9)
	}
	config.SmallerTables[game.Avalanche] = 12 // its table is the slowest to build
	engine, err := ai.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = engine.Close() })
	for _, rule := range game.Rules {
		if err := engine.LoadTables(t.Context(), rule, nil); err != nil {
			t.Fatal(err)
		}
	}
	return engine
}

func analyze(t *testing.T, engine *ai.Engine, request game.AnalysisRequest) game.Analysis {
	analysis, err := engine.Analyze(t.Context(), request)
	if err != nil {
		t.Errorf("%s: %v", request.Position, err)
	}
	return analysis
}

// checkClaims fails if anything marked exact differs from the known scores.
func checkClaims(t *testing.T, c suite.Case, analysis game.Analysis) {
	t.Helper()
	if !slices.IsSortedFunc(analysis.Moves, func(a, b game.Line) int { return b.Score - a.Score }) {
		t.Errorf("%s: %+v is not best first", c.Position, analysis.Moves)
	}
	for _, move := range analysis.Moves {
		if move.Exact && move.Score != c.Scores[move.Pit] {
			t.Errorf("%s: pit %d is %d, not an exact %d", c.Position, move.Pit, c.Scores[move.Pit], move.Score)
		}
	}
	for _, pit := range analysis.EqualPits {
		if analysis.Exact && (analysis.Score != c.Best || c.Scores[pit] != c.Best) {
			t.Errorf("%s: the scores are %v, not an exact %d by pit %d", c.Position, c.Scores, analysis.Score, pit)
		}
	}
}

func TestProofsEqualTheKnownScores(t *testing.T) {
	engine := newEngine(t, ai.Config{Threads: 2, HashMB: 32, EndgameSeeds: 18, NoBook: true})
	for _, rule := range suite.Rules {
		// Every move of the smaller positions is proven, and the best of the larger.
		lines := map[int][]suite.Case{6: suite.Cases(rule, suite.End)[:4]}
		if !testing.Short() {
			lines[6] = append(suite.Cases(rule, suite.End, suite.Middle), suite.Cases(rule, suite.Start)[:3]...)
			lines[1] = append(suite.Cases(rule, suite.Early), suite.Cases(rule, suite.Start)[3])
		}
		for count, cases := range lines {
			for _, c := range cases {
				analysis := analyze(t, engine, game.AnalysisRequest{Position: c.Position, Rule: rule, Lines: count})
				checkClaims(t, c, analysis)
				if last := len(analysis.Moves) - 1; !analysis.Exact || last+1 != min(count, len(c.Scores)) || !analysis.Moves[last].Exact {
					t.Errorf("%s: not proven: %+v", c.Position, analysis)
				}
			}
		}
	}
}

// The scores for 1 to 4 seeds a pit are CMancala's.
func TestAvalancheStartsHaveTheirKnownScores(t *testing.T) {
	engine := newEngine(t, ai.Config{Threads: 2, HashMB: 32, EndgameSeeds: 12, NoBook: true})
	for i, want := range []int{2, 8, 14, 42} {
		if testing.Short() && i > 1 {
			break
		}
		analysis := analyze(t, engine, game.AnalysisRequest{Position: game.Start(game.UsualPits, i+1, game.South), Rule: game.Avalanche})
		if !analysis.Exact || analysis.Score != want {
			t.Errorf("%d seeds a pit: got %+v, want %d", i+1, analysis, want)
		}
	}
}

// Searches under both capture rules are cut off at random while they fight over one tiny hash.
func TestNoInterruptionOrCrowdFakesAProof(t *testing.T) {
	engine := newEngine(t, ai.Config{Threads: 6, HashMB: 1, EndgameSeeds: 14})
	var crowd sync.WaitGroup
	for i := range uint64(4) {
		crowd.Go(func() {
			random, rule := rand.New(rand.NewPCG(i, 1)), game.Rules[i%2]
			cases := suite.Cases(rule, suite.End, suite.Middle, suite.Early, suite.Deep, suite.Start)
			for at, c := range cases {
				if !testing.Short() || at%16 == 0 {
					request := game.AnalysisRequest{Position: c.Position, Rule: rule, Lines: 1 + random.IntN(6), Nodes: 1 + uint64(random.IntN(scaled(20_000))), Ties: true}
					checkClaims(t, c, analyze(t, engine, request))
				}
			}
		})
	}
	crowd.Wait()
}

// minimax returns the mover's final lead, with nothing but the rules.
func minimax(p game.Position, rule game.Rule, known map[game.Position]int) int {
	best, ok := known[p]
	if !ok {
		best = -game.MaxSeeds
		for _, pit := range p.LegalMoves() {
			best = max(best, leadAfter(p.Play(pit, rule), rule, known))
		}
		known[p] = best
	}
	return best
}

func leadAfter(move game.Move, rule game.Rule, known map[game.Position]int) int {
	switch {
	case move.After.Over():
		return move.After.Lead(move.Side)
	case move.ExtraTurn:
		return minimax(move.After, rule, known)
	}
	return -minimax(move.After, rule, known)
}

func TestProofsTablesAndMinimaxAgree(t *testing.T) {
	proofs, tables := newEngine(t, ai.Config{Threads: 1, HashMB: 1}), newEngine(t, ai.Config{Threads: 1, HashMB: 1, EndgameSeeds: 9})
	random := rand.New(rand.NewPCG(3, 4))
	for _, rule := range game.Rules {
		known := map[game.Position]int{}
		for range scaled(60) {
			var pits [2][packed.Pits]int
			for side := range pits {
				for range 1 + random.IntN(4+side) {
					pits[side][random.IntN(packed.Pits)]++
				}
			}
			p := game.NewPosition(pits[0][:], pits[1][:], game.Side(random.IntN(2)))
			for _, engine := range []*ai.Engine{proofs, tables} {
				analysis := analyze(t, engine, game.AnalysisRequest{Position: p, Rule: rule, Lines: 6})
				if !analysis.Exact || analysis.Score != minimax(p, rule, known) {
					t.Fatalf("%s, %s: got %+v, want %d", p, rule, analysis, minimax(p, rule, known))
				}
				for _, line := range analysis.Moves {
					checkLine(t, p, rule, line, known)
				}
			}
		}
	}
}

// checkLine fails unless every move of the line keeps its score.
func checkLine(t *testing.T, p game.Position, rule game.Rule, line game.Line, known map[game.Position]int) {
	t.Helper()
	mover := p.Turn
	for _, place := range line.Line {
		if place.Side != p.Turn || !p.CanPlay(place.Pit) {
			t.Fatalf("%+v cannot be played at %s", line, p)
		}
		move, want := p.Play(place.Pit, rule), line.Score
		if p = move.After; move.Side != mover {
			want = -want
		}
		if got := leadAfter(move, rule, known); got != want {
			t.Fatalf("%+v is worth %d at %s", line, got, p)
		}
	}
	if line.Line[0].Pit != line.Pit || len(line.Line) == 1 && !p.Over() {
		t.Fatalf("%+v does not show how play goes on from its move", line)
	}
}

func TestANodeLimitOnOneThreadRepeatsExactly(t *testing.T) {
	engine := newEngine(t, ai.Config{Threads: 1, HashMB: 1, EndgameSeeds: 9, NoBook: true})
	for _, seedsPerPit := range []int{2, 3, 6} {
		var runs [2]game.Analysis
		for i := range runs {
			engine.ClearHash()
			runs[i] = analyze(t, engine, game.AnalysisRequest{Position: game.Start(game.UsualPits, seedsPerPit, game.South), Lines: 2, Nodes: uint64(scaled(30_000))})
			runs[i].Elapsed = 0
		}
		if !reflect.DeepEqual(runs[0], runs[1]) || runs[0].Nodes == 0 {
			t.Errorf("%+v, then %+v", runs[0], runs[1])
		}
	}
}

func TestCancellingFailsASearchButHurryingAnswersIt(t *testing.T) {
	engine := newEngine(t, ai.Config{Threads: 2, HashMB: 1, NoBook: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	endless := game.AnalysisRequest{Position: game.Start(game.UsualPits, 6, game.South), Progress: func(game.Analysis) { cancel() }}
	if _, err := engine.Analyze(ctx, endless); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	endless.Progress = func(game.Analysis) { engine.Hurry() }
	if analysis := analyze(t, engine, endless); analysis.BestPit == 0 || analysis.Exact {
		t.Errorf("hurried: %+v", analysis)
	}
	pits, err := engine.Turn(t.Context(), game.TurnRequest{Position: endless.Position, Level: game.Hard, Time: time.Hour})
	if running, waiting := engine.Load(); err != nil || len(pits) == 0 || running+waiting > 0 {
		t.Errorf("a later turn: %v, %v, with %d running and %d waiting", pits, err, running, waiting)
	}
}
