package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"kalah/ai/match"
	"kalah/handlers/bots"
	"kalah/handlers/bots/tournament"
)

// tournamentCmd is `kalah tournament`: everyone plays everyone.
type tournamentCmd struct {
	Players []bots.Spec `arg:"" optional:"" name:"player" help:"${player}"`

	PlayersFile string    `name:"players" type:"path" placeholder:"FILE" help:"Take more players from this file, one a line."`
	Out         string    `required:"" type:"path" placeholder:"DIR" help:"Folder for the games and the reports. Run again on the same folder, the tournament resumes."`
	Games       int       `default:"10" help:"Games for each two players. Two games from one opening, sides swapped, make a pair."`
	Server      serverURL `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server to whose analysis board index.html links (default: ${default})."`

	gameFlags
}

// Validate is called by kong.
func (c *tournamentCmd) Validate() error { return c.check(c.Games) }

func (c *tournamentCmd) plan() (plan tournament.Plan, err error) {
	plan = tournament.Plan{Dir: c.Out, Players: c.Players, AnySeed: c.RandomSeed == nil, BotTime: c.BotTime, Server: url.URL(c.Server)}
	if c.PlayersFile != "" {
		err := eachLine(c.PlayersFile, func(line inputLine) error {
			plan.Players = append(plan.Players, bots.Spec{})
			return plan.Players[len(plan.Players)-1].UnmarshalText([]byte(line.Text))
		})
		if err != nil {
			return plan, err
		}
	}
	if plan.Settings, err = c.settings(c.Games); err != nil {
		return plan, err
	}
	if total := plan.Settings.Total(len(plan.Players)); total > maxGames {
		return plan, fmt.Errorf("that makes %d games, and a tournament has at most %d", total, maxGames)
	}
	return plan, nil
}

// Run plays what is left of the tournament. If it is cut short, the games so far are still reported.
func (c *tournamentCmd) Run(ctx context.Context) error {
	err := c.play(ctx)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted; run the same command again to resume")
	}
	return err
}

func (c *tournamentCmd) play(ctx context.Context) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	t, err := tournament.Open(ctx, plan)
	if err != nil {
		return err
	}
	defer t.Close()
	c.LogDir = cmp.Or(c.LogDir, filepath.Join(c.Out, "logs"))
	concurrency := c.concurrency(t.Settings.Total(len(t.Names)))
	field, err := c.open(ctx, plan.Players, t.Settings.Setup, concurrency)
	if err != nil {
		return err
	}
	defer field.Close()

	arena := match.Arena{Entrants: field.Entrants, Settings: t.Settings, Concurrency: concurrency}
	if err := t.Try(ctx, arena); err != nil {
		return err
	}
	for entrant, fault := range t.Faults {
		if fault != nil {
			fmt.Fprintf(os.Stderr, "%s is left out: it %v\n", t.Names[entrant], fault)
		}
	}
	if len(t.Games) > 0 {
		fmt.Fprintf(os.Stderr, "resuming: %d of %d games have been played\n", len(t.Games), len(t.Games)+t.Unplayed)
	}

	progress := newGameProgress(len(t.Games), len(t.Games)+t.Unplayed)
	err = t.Play(ctx, arena, func(g match.Game) {
		progress.tellForfeit(g, func(entrant int) string { return t.Names[entrant] })
		progress.add(" games")
	})
	progress.clear()
	if len(t.Games) == 0 {
		return err
	}
	return errors.Join(err, t.WriteText(os.Stdout))
}
