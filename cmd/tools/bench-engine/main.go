// Command bench-engine measures the engine's speed and strength, for the tables
// in docs/performance.md. Run it on an idle machine.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"

	"kalah/ai"
	"kalah/ai/packed"
	"kalah/game"
)

type command struct {
	Parts    []string `arg:"" optional:"" enum:"proofs,table,moves,first,replies,five" default:"proofs,table,moves,first,replies" help:"Any of ${enum}."`
	CacheDir string   `help:"Where endgame tables are kept between runs."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Measure the engine."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	parts := map[string]func(context.Context, game.Rule) error{
		"proofs": c.proofs, "table": c.table, "moves": c.moves, "first": c.first, "replies": c.replies, "five": c.five,
	}
	for _, part := range c.Parts {
		for _, rule := range packed.Rules {
			fmt.Printf("%s, %s\n", part, rule)
			cli.FatalIfErrorf(parts[part](ctx, rule))
		}
	}
}

// withEngine runs a measurement on an engine whose table is complete.
func withEngine(ctx context.Context, config ai.Config, rule game.Rule, measure func(*ai.Engine) error) error {
	engine, err := ai.New(config)
	if err != nil {
		return err
	}
	if err = engine.LoadTables(ctx, rule, nil); err == nil {
		engine.Forget() // so that no search pays for the hash's first touch
		err = measure(engine)
	}
	return errors.Join(err, engine.Close())
}
