// Command bench-engine measures the engine's speed and strength, for the tables
// in docs/performance.md. Run it on an idle machine.
package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"kalah/ai"
	"kalah/ai/suite"
	"kalah/game"
)

type command struct {
	Parts    []string    `arg:"" enum:"${parts}" help:"Any of ${enum}."`
	Rules    []game.Rule `help:"Only these of each part's rules."`
	Programs []string    `type:"existingfile" help:"Built programs, for the part beside."`
	CacheDir string      `help:"Where endgame tables are kept between runs."`
}

// part is one measurement, and the rules under which it is made.
type part struct {
	measure func(*command, context.Context, game.Rule) error
	rules   []game.Rule
}

var parts = map[string]part{
	"ladder":    {(*command).ladder, []game.Rule{game.Standard}},
	"longest":   {(*command).longest, game.Rules[:]},
	"irving":    {(*command).irving, []game.Rule{game.EmptyCapture}},
	"boards":    {(*command).boards, []game.Rule{game.Standard}},
	"proofs":    {(*command).proofs, suite.Rules},
	"beside":    {(*command).beside, suite.Rules},
	"table":     {(*command).table, game.Rules[:]},
	"avalanche": {(*command).avalanche, []game.Rule{game.Avalanche}},
	"moves":     {(*command).moves, suite.Rules},
	"replies":   {(*command).replies, suite.Rules},
	"openings":  {(*command).openings, suite.Rules},
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Measure the engine."), kong.Vars{"parts": strings.Join(slices.Sorted(maps.Keys(parts)), ",")})
	for _, name := range c.Parts {
		for _, rule := range parts[name].rules {
			if len(c.Rules) == 0 || slices.Contains(c.Rules, rule) {
				fmt.Printf("%s, %s\n", name, rule)
				cli.FatalIfErrorf(parts[name].measure(&c, context.Background(), rule))
			}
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
		engine.ClearHash() // so that no search pays for the hash's first touch
		err = measure(engine)
	}
	return errors.Join(err, engine.Close())
}
