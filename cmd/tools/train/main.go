// Command train learns the engine's networks for both capture rules, one on each
// core, and writes the files that package eval embeds. Run it from the root.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"kalah/ai/eval"
	"kalah/ai/train"
	"kalah/cmd/internal/generate"
	"kalah/game"
)

type command struct {
	Seed         uint64 `default:"1" help:"Decides the result."`
	ValueRounds  int    `default:"1000" help:"Rounds for the value network; 0 keeps the present one."`
	CostRounds   int    `default:"1200" help:"Rounds for the cost network; 0 keeps the present one."`
	EndgameSeeds int    `default:"20" help:"Size of the endgame table to learn from."`
	CacheDir     string `help:"Where endgame tables are kept between runs."`
	Out          string `default:"ai/eval/weights" type:"existingdir" help:"Folder for the weights."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Train the engine's networks."))
	cli.FatalIfErrorf(generate.Files(c.Out, eval.FileName, c.write))
}

func (c *command) write(ctx context.Context, rule game.Rule, file io.Writer) error {
	start, model := time.Now(), eval.NewModel()
	if c.ValueRounds == 0 || c.CostRounds == 0 {
		model = eval.For(rule)
	}
	err := train.Run(ctx, model, train.Options{
		Rule: rule, Seed: c.Seed, EndgameSeeds: c.EndgameSeeds, CacheDir: c.CacheDir,
		ValueRounds: c.ValueRounds, CostRounds: c.CostRounds,
		Progress: func(stage string, round, rounds int, loss float64) {
			if round%max(rounds/10, 1) == 0 {
				fmt.Fprintf(os.Stderr, "%-12s %s %d/%d  loss %.3f  %s\n", rule, stage, round, rounds, loss, time.Since(start).Round(time.Second))
			}
		},
	})
	if err != nil {
		return err
	}
	return model.Encode(file)
}
