// Package suite holds positions with the exact score of every move, for tests
// and benchmarks. Nothing may be trained or tuned on them.
package suite

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"kalah/ai/packed"
	"kalah/game"
)

// Rules lists the rules that the suite has positions for.
var Rules = []game.Rule{game.Standard, game.EmptyCapture}

// Tier groups positions by how hard they are to prove.
type Tier string

// The tiers, with their seeds in play.
const (
	End    Tier = "end"    // up to 24
	Middle Tier = "middle" // 25 to 36
	Early  Tier = "early"  // 37 to 45
	Deep   Tier = "deep"   // 46 to 52
	Start  Tier = "start"  // the starts with 1 to 4 seeds a pit, in that order
)

// Case is one position.
type Case struct {
	Position game.Position
	Scores   map[int]int // by legal pit
	Best     int         // the highest of them
}

var (
	//go:embed testdata/positions.tsv
	positions string
	//go:embed testdata/starts.tsv
	starts string
)

// Cases returns the positions of these tiers under a rule.
func Cases(rule game.Rule, tiers ...Tier) (cases []Case) {
	for line := range strings.Lines(positions + starts) {
		fields := strings.Fields(line)
		if !slices.Contains(tiers, Tier(fields[0])) || fields[1] != rule.String() {
			continue
		}
		c := Case{Position: must(game.ParsePosition(fields[2])), Scores: map[int]int{}, Best: -packed.MaxSeeds}
		for _, pit := range c.Position.LegalMoves() {
			c.Scores[pit] = must(strconv.Atoi(fields[2+pit]))
			c.Best = max(c.Best, c.Scores[pit])
		}
		cases = append(cases, c)
	}
	return cases
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
