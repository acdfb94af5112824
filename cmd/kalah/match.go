package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"kalah/ai/match"
	"kalah/game"
)

const maxMatchGames = 100_000

// matchCmd is `kalah match`: it measures one player against another.
type matchCmd struct {
	A contender `arg:"" help:"A level (easy, medium, hard), Hard with its time for a turn (hard:50ms), or a bot's URL. Results are seen from this player."`
	B contender `arg:"" help:"The opponent, written the same way."`

	Games        int           `default:"100" help:"Games to play. Two games from one opening, sides swapped, make a pair."`
	SeedsPerPit  int           `default:"4" help:"Seeds in each pit at the start, 3 to 6."`
	EmptyCapture bool          `help:"Capture even if the opposite pit is empty."`
	RandomSeed   *int64        `placeholder:"N" help:"Fixes the openings, and the moves of Easy and Medium. Default: random, and printed."`
	BotTime      time.Duration `default:"1s" help:"A bot's time for one move."`
	JSON         bool          `help:"Print the result as one JSON object."`
	GamesFile    string        `type:"path" placeholder:"FILE" help:"Write the games to this file as JSON Lines."`

	engineFlags
}

// Validate is called by kong.
func (c *matchCmd) Validate() error {
	switch {
	case c.Games < 1 || c.Games > maxMatchGames:
		return fmt.Errorf("--games must be from 1 to %d", maxMatchGames)
	case c.SeedsPerPit < 3 || c.SeedsPerPit > 6:
		return errors.New("--seeds-per-pit must be from 3 to 6")
	case c.BotTime < time.Millisecond:
		return errors.New("--bot-time must be at least 1ms")
	}
	return nil
}

// Run plays the match. If it is cut short, the games so far are still reported.
func (c *matchCmd) Run(ctx context.Context) error {
	settings := match.Settings{Games: c.Games, SeedsPerPit: c.SeedsPerPit, Rule: game.RuleFor(c.EmptyCapture, false), Seed: int64(rand.Int32())}
	if c.RandomSeed != nil {
		settings.Seed = *c.RandomSeed
	}
	report := matchReport{names: [2]string{c.A.name, c.B.name}, settings: settings}

	gamesFile := io.Discard
	if c.GamesFile != "" {
		file, err := os.Create(c.GamesFile)
		if err != nil {
			return err
		}
		defer file.Close()
		gamesFile = file
	}

	var players [2]match.Player
	for seat, who := range []contender{c.A, c.B} {
		if who.url != "" {
			players[seat] = newBot(who, c.BotTime)
			continue
		}
		player, err := newLevelPlayer(ctx, who, c.config(), settings.Rule)
		if err != nil {
			return err
		}
		defer player.engine.Close()
		players[seat] = player
	}

	err := report.play(ctx, players, json.NewEncoder(gamesFile))
	played := report.tally.Games.Total()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("interrupted after %d of %d games", played, c.Games)
	}
	switch {
	case played == 0:
		return err
	case c.JSON:
		return errors.Join(err, json.NewEncoder(os.Stdout).Encode(report.summary()))
	default:
		return errors.Join(err, report.writeText(os.Stdout))
	}
}

// play runs the games into the report, with progress on standard error: a bar
// in a terminal, and elsewhere a line for each tenth of the match.
func (r *matchReport) play(ctx context.Context, players [2]match.Player, games *json.Encoder) error {
	total := r.settings.Games
	bar := newProgressBar("playing", int64(total))
	_ = bar.RenderBlank()
	defer func() { _ = bar.Clear() }()

	for g, err := range match.Play(ctx, players, r.settings) {
		if err != nil {
			return err
		}
		r.tally.Add(g)
		if g.Forfeit != "" {
			_ = bar.Clear()
			fmt.Fprintf(os.Stderr, "game %d is forfeited: %s %s\n", g.Number, r.label(g.Seat(g.Final.Turn)), g.Forfeit)
		}
		standing := fmt.Sprintf("%d/%d: %s", g.Number, total, describeOutcomes(r.tally.Games))
		bar.Describe(standing)
		_ = bar.Add(1)
		if !stderrIsTerminal() && g.Number%max(total/10, 1) == 0 {
			fmt.Fprintln(os.Stderr, standing)
		}
		if err := games.Encode(r.line(g)); err != nil {
			return err
		}
	}
	return nil
}
