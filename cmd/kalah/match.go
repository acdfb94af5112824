package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"kalah/ai/match"
	"kalah/handlers/bots"
	"kalah/handlers/bots/report"
)

// matchCmd is `kalah match`: it measures one player against another.
type matchCmd struct {
	A bots.Spec `arg:"" help:"${player} Results are seen from this player."`
	B bots.Spec `arg:"" help:"The opponent, written the same way."`

	Games     *int        `placeholder:"N" help:"Games to play (default: 100, or with --sprt as many as it needs). Two games from one opening, sides swapped, make a pair."`
	SPRT      *match.SPRT `name:"sprt" placeholder:"ELO0,ELO1" help:"Stop once a sequential test has decided between these two Elo differences, as in 0,20."`
	JSON      bool        `help:"Print the result as one JSON object."`
	GamesFile string      `type:"path" placeholder:"FILE" help:"Write the games to this file as JSON Lines."`

	gameFlags
}

func (c *matchCmd) games() int {
	switch {
	case c.Games != nil:
		return *c.Games
	case c.SPRT != nil:
		return maxGames
	}
	return 100
}

// Validate is called by kong.
func (c *matchCmd) Validate() error { return c.check(c.games()) }

// Run plays the match. If it is cut short, the games so far are still reported.
func (c *matchCmd) Run(ctx context.Context) error {
	settings, err := c.settings(c.games())
	if err != nil {
		return err
	}
	gamesFile := io.Discard
	if c.GamesFile != "" {
		file, err := os.Create(c.GamesFile)
		if err != nil {
			return err
		}
		defer file.Close()
		gamesFile = file
	}
	concurrency := c.concurrency(settings.Games)
	field, err := c.open(ctx, []bots.Spec{c.A, c.B}, settings.Setup, concurrency)
	if err != nil {
		return err
	}
	defer field.Close()

	result := report.Match{Names: []string{c.A.Name, c.B.Name}, Settings: settings, SPRT: c.SPRT}
	arena := match.Arena{Entrants: field.Entrants, Settings: settings, Concurrency: concurrency}
	progress, lines := newGameProgress(0, settings.Games), json.NewEncoder(gamesFile)
	err = arena.PlayMatch(ctx, func(g match.Game) error {
		if err := lines.Encode(report.GameLine(g, result.Names)); err != nil {
			return err
		}
		decided := result.Add(g)
		progress.tellForfeit(g, result.Label)
		progress.add(": " + result.Standing())
		return decided
	})
	progress.clear()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted after %d of %d games", result.Played(), settings.Games)
	} else if err != nil {
		err = fmt.Errorf("stopped after %d of %d games: %w", result.Played(), settings.Games, err)
	}

	switch {
	case result.Played() == 0:
		return err
	case c.JSON:
		return errors.Join(err, json.NewEncoder(os.Stdout).Encode(result.Result()))
	default:
		return errors.Join(err, result.WriteText(os.Stdout))
	}
}
