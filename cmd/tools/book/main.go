// Command book searches the positions near the standard starts, for both capture
// rules, one on each core, and writes the files that package book embeds. Run it
// from the root.
package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/cmd/internal/generate"
	"kalah/game"
)

type command struct {
	EndgameSeeds int    `default:"22" help:"Size of the endgame table to search with."`
	Least        uint64 `default:"250000" help:"A position that is proven in fewer nodes is left to the game."`
	Most         uint64 `default:"30000000" help:"Nodes for one position, after which the best move so far is taken."`
	CacheDir     string `help:"Where endgame tables are kept between runs."`
	Out          string `default:"ai/book/data" type:"existingdir" help:"Folder for the book."`
}

// Validate is called by kong. The walk of the 4-seed game ends at quick proofs,
// so it would go on and on if searches gave up before those were found.
func (c *command) Validate() error {
	if c.Most < c.Least {
		return fmt.Errorf("--most (%d) cannot be less than --least (%d)", c.Most, c.Least)
	}
	return nil
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Generate the opening book."))
	cli.FatalIfErrorf(generate.Files(c.Out, book.FileName, c.write))
}

func (c *command) write(ctx context.Context, rule game.Rule, file io.Writer) error {
	// The hash is emptied for each position, so that its count of nodes says how hard it is.
	engine, err := ai.New(ai.Config{Threads: 1, HashMB: 64, EndgameSeeds: c.EndgameSeeds, CacheDir: c.CacheDir, NoBook: true})
	if err != nil {
		return err
	}
	defer engine.Close()
	if err := engine.LoadTables(ctx, rule, nil); err != nil {
		return err
	}

	began := time.Now()
	e := explorer{command: c, engine: engine, rule: rule, found: book.Book{}, quick: map[book.Key]bool{}}
	for seedsPerPit := 4; seedsPerPit <= 6; seedsPerPit++ { // the 3-seed game is proven at once
		for _, side := range game.Sides {
			if err := e.explore(ctx, game.Start(game.UsualPits, seedsPerPit, game.South), side, repliesFor(seedsPerPit)); err != nil {
				return err
			}
		}
		fmt.Fprintf(os.Stderr, "%-12s to %d seeds: %d entries in %s\n", rule, seedsPerPit, len(e.found), time.Since(began).Round(time.Second))
	}
	return e.found.Encode(file, rule)
}

// repliesFor is how many of the opponent's turns the book answers. The 4-seed
// game is covered until its proofs are quick; the longer ones could not be.
func repliesFor(seedsPerPit int) int {
	if seedsPerPit <= 4 {
		return math.MaxInt
	}
	return 1
}
