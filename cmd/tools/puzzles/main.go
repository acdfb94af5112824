// Command puzzles finds puzzles in games between the computer's levels, and
// writes the file that package puzzle embeds. Run it from the root.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/natefinch/atomic"

	"kalah/ai"
	"kalah/ai/puzzle"
	"kalah/game"
)

// A puzzle has enough seeds in play to be interesting, and few enough for a person to work out.
const fewestSeeds, mostSeeds = 8, 26

type command struct {
	Count    int    `default:"400" help:"How many puzzles of each difficulty."`
	Seed     uint64 `default:"1" help:"Decides the result."`
	CacheDir string `help:"Where endgame tables are kept between runs."`
	Out      string `default:"ai/puzzle/puzzles.tsv" help:"The file to write."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Find and prove puzzles."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	cli.FatalIfErrorf(c.run(ctx))
}

func (c *command) run(ctx context.Context) error {
	engine, err := ai.New(ai.Config{Threads: 1, EndgameSeeds: ai.DefaultEndgameSeeds, CacheDir: c.CacheDir})
	if err != nil {
		return err
	}
	defer engine.Close()
	rules := []game.Rule{game.Standard, game.Standard, game.Standard, game.EmptyCapture} // most people play the first
	for _, rule := range slices.Compact(slices.Clone(rules)) {
		if err := engine.LoadTables(ctx, rule, nil); err != nil {
			return err
		}
	}

	var lines []string
	random, counts, ids := rand.New(rand.NewPCG(c.Seed, 0)), map[puzzle.Difficulty]int{}, map[string]bool{}
	for len(lines) < c.Count*len(puzzle.Difficulties) {
		f := finder{engine, rules[random.IntN(len(rules))]}
		positions, err := f.playGame(ctx, random)
		if err != nil {
			return err
		}
		// A game gives one puzzle at most, so that no two are alike.
		for _, at := range random.Perm(len(positions)) {
			found, ok, err := f.puzzleAt(ctx, positions[at])
			if err != nil {
				return err
			}
			if ok && counts[found.Difficulty] < c.Count && !ids[found.ID()] {
				lines, ids[found.ID()] = append(lines, found.String()), true
				counts[found.Difficulty]++
				break
			}
		}
	}
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	fmt.Println(len(lines), "puzzles")
	return atomic.WriteFile(c.Out, strings.NewReader(strings.Join(lines, "\n")+"\n"))
}

// playGame has a level play itself from a random deal, and returns the starts
// of the turns that have a puzzle's number of seeds, turned so that south moves.
func (f finder) playGame(ctx context.Context, random *rand.Rand) (positions []game.Position, _ error) {
	levels, seedsPerPit := []game.Level{game.Novice, game.Casual, game.Medium, game.Skilled}, []int{3, 4, 4, 4, 5, 6}
	setup := game.Setup{Pits: game.UsualPits, SeedsPerPit: seedsPerPit[random.IntN(len(seedsPerPit))], Rule: f.rule, Deal: game.RandomDeal}
	request := game.TurnRequest{
		Position: setup.Start(random.Int64(), game.South), Rule: f.rule, Level: levels[random.IntN(len(levels))], Seed: random.Int64(),
	}
	for p := &request.Position; p.InPlay() >= fewestSeeds; {
		if own, other := p.Turn, p.Turn.Other(); p.InPlay() <= mostSeeds {
			turned := game.NewPosition(p.Row(own), p.Row(other), game.South)
			turned.Stores = [2]int{p.Stores[own], p.Stores[other]}
			positions = append(positions, turned)
		}
		pits, err := f.engine.Turn(ctx, request)
		if err != nil {
			return nil, err
		}
		for _, pit := range pits {
			p.Sow(pit, f.rule)
		}
	}
	return positions, nil
}
