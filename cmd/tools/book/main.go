// Command book proves the positions near the standard starts under one rule, and
// writes the file that package book embeds. It saves as it goes, and goes on from
// the file that it finds. Run it from the root.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"
	"github.com/natefinch/atomic"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/ai/book/builder"
	"kalah/game"
)

type command struct {
	Rule         game.Rule `arg:"" help:"standard, emptyCapture or avalanche."`
	SeedsPerPit  []int     `default:"4,5,6" help:"The starts to cover."`
	EndgameSeeds int       `default:"30" help:"Size of the endgame table to prove with; 30 takes 7 GB."`
	HashMB       int       `name:"hash-mb" default:"4096" help:"Memory for the hash."`
	Threads      int       `help:"Search threads (default: one for each core)."`
	CacheDir     string    `help:"Where endgame tables are kept between runs."`
	Out          string    `default:"ai/book/data" type:"existingdir" help:"Folder for the book."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Generate the opening book."))
	cli.FatalIfErrorf(c.run(context.Background()))
}

func (c *command) run(ctx context.Context) (err error) {
	path := filepath.Join(c.Out, book.FileName(c.Rule))
	b := builder.Builder{Rule: c.Rule}
	if b.Book, err = load(path, c.Rule); err != nil {
		return err
	}
	b.Added = func(position game.Position, proof game.Analysis) error {
		fmt.Printf("%s: %+d by %v, %d nodes, %s\n", position, proof.Score, proof.EqualPits, proof.Nodes, proof.Elapsed.Round(time.Millisecond))
		return atomic.WriteFile(path, bytes.NewReader(b.Book.Encode(c.Rule)))
	}

	player := ai.DefaultConfig()
	player.Threads = 1
	if b.Player, err = c.open(ctx, player); err != nil {
		return err
	}
	if b.Prover, err = c.open(ctx, ai.Config{Threads: c.Threads, HashMB: c.HashMB, GeneralHashMB: 1, EndgameSeeds: c.EndgameSeeds}); err != nil {
		return err
	}
	for _, seedsPerPit := range c.SeedsPerPit {
		if err := b.Add(ctx, seedsPerPit); err != nil {
			return err
		}
	}
	return nil
}

func (c *command) open(ctx context.Context, config ai.Config) (*ai.Engine, error) {
	config.CacheDir, config.NoBook = c.CacheDir, true
	engine, err := ai.New(config)
	if err != nil {
		return nil, err
	}
	return engine, engine.LoadTables(ctx, c.Rule, nil)
}

func load(path string, rule game.Rule) (book.Book, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return book.Book{}, nil
	} else if err != nil {
		return nil, err
	}
	return book.Decode(string(text), rule)
}
