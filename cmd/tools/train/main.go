// Command train learns one of the tuned search's networks, on one core, and
// writes the file that package eval embeds. Run it from the root.
package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"
	"github.com/natefinch/atomic"

	"kalah/ai/eval"
	"kalah/ai/train"
	"kalah/game"
)

type command struct {
	Rule     game.Rule `arg:"" help:"standard, emptyCapture or avalanche."`
	Role     eval.Role `arg:"" enum:"value,cost" help:"One of ${enum}. Train value first: cost learns beside it."`
	Rounds   int       `default:"2400" help:"Rounds of 32,768 new examples."`
	Seed     uint64    `default:"1" help:"Decides the result."`
	CacheDir string    `help:"Where endgame tables are kept between runs."`
	Out      string    `default:"ai/eval/weights" type:"existingdir" help:"Folder for the weights."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Train one of the engine's networks."))
	cli.FatalIfErrorf(c.run(context.Background()))
}

func (c *command) run(ctx context.Context) error {
	start, name := time.Now(), eval.Name{Rule: c.Rule, Role: c.Role}
	net, err := train.Run(ctx, train.Options{
		Name: name, Seed: c.Seed, Rounds: c.Rounds, Tables: train.UsualTables(c.Rule), CacheDir: c.CacheDir,
		Progress: func(round int, loss float64) {
			if round%max(c.Rounds/10, 1) == 0 {
				fmt.Fprintf(os.Stderr, "%d/%d  loss %.3f  %s\n", round, c.Rounds, loss, time.Since(start).Round(time.Second))
			}
		},
	})
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := name.Encode(&file, net); err != nil {
		return err
	}
	return atomic.WriteFile(filepath.Join(c.Out, name.File()), &file)
}
