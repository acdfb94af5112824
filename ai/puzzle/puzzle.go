// Package puzzle holds positions in which exactly one turn wins, or saves the draw.
package puzzle

import (
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"kalah/game"
)

// Difficulty says which of the computer's levels finds the answer.
type Difficulty string

// The difficulties.
const (
	Easy   Difficulty = "easy"   // Casual finds it
	Medium Difficulty = "medium" // Medium or Skilled finds it
	Hard   Difficulty = "hard"   // only Strong or Hard does
)

// Difficulties lists every difficulty, easiest first.
var Difficulties = [...]Difficulty{Easy, Medium, Hard}

// Goal is the result that the answer reaches with best play, and no other turn does.
type Goal string

// The goals.
const (
	Win  Goal = "win"
	Draw Goal = "draw"
)

// Puzzle is a position on the usual board, with south to move.
type Puzzle struct {
	Position   game.Position
	Rule       game.Rule
	Difficulty Difficulty
	Goal       Goal
	Solution   []int // the pits of the whole turn
}

// ID depends only on the position and the rule, so it outlasts changes to the collection.
func (p Puzzle) ID() string {
	sum := sha256.Sum256([]byte(p.Rule.String() + " " + p.Position.String()))
	return hex.EncodeToString(sum[:4])
}

// String writes the puzzle's line in the collection.
func (p Puzzle) String() string {
	return fmt.Sprintf("%s\t%s\t%s\t%s\t%s", p.Rule, p.Position, p.Difficulty, p.Goal, strings.Trim(fmt.Sprint(p.Solution), "[]"))
}

//go:embed puzzles.tsv
var file string

type collection struct {
	puzzles []Puzzle
	ids     []string
}

var load = sync.OnceValue(func() (c collection) {
	for line := range strings.Lines(file) {
		fields := strings.Fields(line)
		position, err := game.ParsePosition(fields[1])
		p := Puzzle{Position: position, Difficulty: Difficulty(fields[2]), Goal: Goal(fields[3])}
		if err := errors.Join(err, p.Rule.UnmarshalText([]byte(fields[0]))); err != nil {
			panic(fmt.Sprintf("the embedded puzzle %q is damaged: %v", line, err))
		}
		for _, digit := range fields[4:] {
			p.Solution = append(p.Solution, int(digit[0]-'0'))
		}
		c.puzzles, c.ids = append(c.puzzles, p), append(c.ids, p.ID())
	}
	return c
})

// All returns the collection, which the caller must not change.
func All() []Puzzle { return load().puzzles }

// ByID finds a puzzle by its id, in any letter case.
func ByID(id string) (Puzzle, bool) {
	if at := slices.Index(load().ids, strings.ToLower(id)); at >= 0 {
		return All()[at], true
	}
	return Puzzle{}, false
}

// Daily returns the puzzle of a moment's date in UTC. The days go through the
// whole collection, which is stored in a mixed order, before one repeats.
func Daily(now time.Time) Puzzle {
	const secondsPerDay = 24 * 60 * 60
	return All()[uint64(now.Unix()/secondsPerDay)%uint64(len(All()))]
}

// Random picks a puzzle of one of the Difficulties, or of any if that is empty.
func Random(difficulty Difficulty) Puzzle {
	puzzles := All()
	for _, at := range rand.Perm(len(puzzles)) {
		if difficulty == "" || puzzles[at].Difficulty == difficulty {
			return puzzles[at]
		}
	}
	panic(fmt.Sprintf("there is no %q puzzle", difficulty))
}
