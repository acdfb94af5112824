package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"

	"kalah/ai"
	"kalah/game"
	"kalah/handlers/bots/report"
)

// reviewCmd is `kalah review`: it shows where the players of recorded games went wrong.
type reviewCmd struct {
	File string `arg:"" type:"path" help:"A match's --games-file, or a tournament's games.jsonl."`

	Player string    `placeholder:"NAME" help:"Review only this player, and only its games."`
	Worst  uint16    `default:"5" help:"How many of each player's worst moves to list."`
	Server serverURL `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server to whose analysis board the moves link (default: ${default})."`
	JSON   bool      `help:"Print one JSON object for each game."`

	ruleFlags
	engineFlags
}

func (c *reviewCmd) read() (games []report.Recorded, _ error) {
	var names []string
	err := eachLine(c.File, func(line inputLine) error {
		g, err := report.ParseGame(line.Text, c.rule())
		g.Number, names = cmp.Or(g.Number, line.Number), append(names, g.Names[:]...)
		if c.Player == "" || slices.Contains(g.Names[:], c.Player) {
			games = append(games, g)
		}
		return err
	})
	switch slices.Sort(names); {
	case err != nil:
		return nil, err
	case len(names) == 0:
		return nil, fmt.Errorf("%s holds no game", c.File)
	case len(games) == 0:
		return nil, fmt.Errorf("%s holds no game of %q; its players are %q", c.File, c.Player, slices.Compact(names))
	}
	return games, nil
}

// Run reviews the games. If it is cut short, those so far are still reported.
func (c *reviewCmd) Run(ctx context.Context) error {
	games, err := c.read()
	if err != nil {
		return err
	}
	// The games of one file share a board and a rule, unless files have been joined.
	engine, err := openEngineFor(ctx, c.config(), games[0].Opening.Pits, games[0].Rule)
	if err != nil {
		return err
	}
	defer engine.Close()

	review := report.Review{Server: url.URL(c.Server), Only: c.Player, Worst: int(c.Worst)}
	progress := newGameProgress(0, len(games))
	err = c.reviewAll(ctx, engine, games, &review, progress)
	progress.clear()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted after %d of %d games", progress.done, len(games))
	}
	if c.JSON {
		return err
	}
	return errors.Join(err, review.WriteText(os.Stdout))
}

func (c *reviewCmd) reviewAll(ctx context.Context, engine *ai.Engine, games []report.Recorded, review *report.Review, progress *gameProgress) error {
	for _, g := range games {
		verdicts, err := engine.Review(ctx, g.Opening, g.Rule, g.Pits())
		if err != nil {
			return err
		}
		if shown := review.Add(g, verdicts); c.JSON {
			progress.clear()
			if err := json.NewEncoder(os.Stdout).Encode(shown); err != nil {
				return err
			}
		}
		progress.add(" games")
	}
	return nil
}

// openEngineFor is openEngine without the wait for a table that the board has no use for.
func openEngineFor(ctx context.Context, config ai.Config, pits int, rule game.Rule) (*ai.Engine, error) {
	if pits != game.UsualPits {
		return ai.New(config)
	}
	return openEngine(ctx, config, rule)
}
