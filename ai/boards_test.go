package ai_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"kalah/ai"
	"kalah/ai/suite"
	"kalah/game"
	"kalah/game/gametest"
)

// record is a line of a file in testdata, which starts with a rule and a position.
type record struct {
	rule     game.Rule
	position game.Position
	fields   []string
}

func readRecords(t *testing.T, name string) (records []record) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range slices.Collect(strings.Lines(string(text)))[1:] {
		fields := strings.Fields(line)
		rule := game.Rules[slices.IndexFunc(game.Rules[:], func(rule game.Rule) bool { return rule.String() == fields[0] })]
		position, err := game.ParsePosition(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, record{rule, position, fields[2:]})
	}
	return records
}

func (r record) scores(t *testing.T) suite.Case {
	t.Helper()
	c := suite.Case{Position: r.position, Scores: map[int]int{}, Best: -game.MaxSeeds}
	for _, pit := range r.position.LegalMoves() {
		score, err := strconv.Atoi(r.fields[pit-1])
		if err != nil {
			t.Fatal(err)
		}
		c.Scores[pit], c.Best = score, max(c.Best, score)
	}
	return c
}

// afterTurn fails unless the pits are exactly one whole turn.
func afterTurn(t *testing.T, p game.Position, rule game.Rule, pits []int) game.Position {
	t.Helper()
	start := p
	for _, pit := range pits {
		if p.Turn != start.Turn || !p.CanPlay(pit) {
			t.Fatalf("%s, %s: %v cannot be played", start, rule, pits)
		}
		p.Sow(pit, rule)
	}
	if !p.Over() && p.Turn == start.Turn {
		t.Fatalf("%s, %s: %v is not a whole turn", start, rule, pits)
	}
	return p
}

func TestEveryScoreOnEveryBoard(t *testing.T) {
	engine, records := newEngine(t, ai.Config{HashMB: 32, EndgameSeeds: 9}), readRecords(t, "boards.tsv")
	if len(records) != 288 {
		t.Fatalf("read %d positions", len(records))
	}
	for _, r := range records {
		if testing.Short() && r.position.InPlay() > 8 {
			continue
		}
		c := r.scores(t)
		analysis := analyze(t, engine, game.AnalysisRequest{Position: r.position, Rule: r.rule, Lines: game.MaxPits, Ties: true})
		checkClaims(t, c, analysis)
		unproven := slices.ContainsFunc(analysis.Moves, func(line game.Line) bool { return !line.Exact })
		if !analysis.Exact || unproven || len(analysis.Moves) != len(c.Scores) || analysis.Least != c.Best || analysis.Most != c.Best {
			t.Errorf("%s, %s: got %+v, want %v", r.position, r.rule, analysis, c.Scores)
		}

		hard, err := engine.Turn(t.Context(), game.TurnRequest{Position: r.position, Rule: r.rule, Level: game.Hard, Time: time.Hour})
		if err != nil {
			t.Fatal(err)
		}
		for _, turn := range [][]int{analysis.BestTurn, hard} {
			after := afterTurn(t, r.position, r.rule, turn)
			score := analyze(t, engine, game.AnalysisRequest{Position: after, Rule: r.rule}).Score
			if after.Turn != r.position.Turn {
				score = -score
			}
			if score != c.Best {
				t.Errorf("%s, %s: the turn %v is worth %d, not %d", r.position, r.rule, turn, score, c.Best)
			}
		}
	}
}

// Searches of every board and rule are cut off at random while they fight over one small table.
func TestNoInterruptionOrCrowdFakesAProofOnAnyBoard(t *testing.T) {
	engine, records := newEngine(t, ai.Config{Threads: 4, HashMB: 1}), readRecords(t, "boards.tsv")
	var crowd sync.WaitGroup
	for i := range uint64(3) {
		crowd.Go(func() {
			random := rand.New(rand.NewPCG(i, 2))
			for _, at := range random.Perm(len(records))[:scaled(len(records))] {
				r, nodes := records[at], 1+random.Uint64N(2000)
				analysis, c := analyze(t, engine, game.AnalysisRequest{Position: r.position, Rule: r.rule, Lines: 1 + at%3, Nodes: nodes, Ties: true}), r.scores(t)
				if checkClaims(t, c, analysis); c.Best < analysis.Least || c.Best > analysis.Most {
					t.Errorf("%s, %s: %d is outside %+v", r.position, r.rule, c.Best, analysis)
				}
			}
		})
	}
	crowd.Wait()
}

// One and two pits are quick to solve even with more seeds than an exact key holds.
func TestLinesOnOtherBoardsEqualMinimax(t *testing.T) {
	engine, random := newEngine(t, ai.Config{HashMB: 1}), rand.New(rand.NewPCG(5, 6))
	for _, rule := range game.Rules {
		known := map[game.Position]int{}
		for _, board := range []struct{ pits, seeds int }{{1, game.MaxSeeds}, {2, 100}, {3, 14}, {5, 9}, {9, 5}} {
			for range scaled(10) {
				p := gametest.Position(random, board.pits, board.seeds)
				for _, line := range analyze(t, engine, game.AnalysisRequest{Position: p, Rule: rule, Lines: game.MaxPits}).Moves {
					checkLine(t, p, rule, line, known)
				}
			}
		}
	}
}

func TestAnUnprovenAnalysisStillGivesTheWholeTurn(t *testing.T) {
	engine := newEngine(t, ai.Config{HashMB: 1, NoBook: true})
	chain := game.NewPosition([]int{6, 5, 4, 3, 2, 1}, []int{8, 8, 8, 8, 8, 8}, game.South)
	for _, rule := range game.Rules {
		for _, p := range []game.Position{chain, game.Start(12, 12, game.North), game.Start(6, 6, game.South), game.Start(6, 12, game.South)} {
			for _, request := range []game.AnalysisRequest{{Nodes: 1}, {Nodes: 500}, {Time: time.Millisecond}} {
				request.Position, request.Rule = p, rule
				afterTurn(t, p, rule, analyze(t, engine, request).BestTurn)
			}
		}
	}
}
