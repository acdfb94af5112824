package main

import (
	"context"
	"fmt"
	"time"

	"kalah/ai"
	"kalah/ai/match"
	"kalah/game"
)

// turnPlayer is a function that plays whole turns.
type turnPlayer func(context.Context, match.Request) ([]int, error)

func (p turnPlayer) Play(ctx context.Context, request match.Request) (match.Answer, error) {
	start := time.Now()
	pits, err := p(ctx, request)
	return match.Answer{Pits: pits, Took: time.Since(start)}, err
}

func (turnPlayer) Close() {}

func levelPlayer(engine *ai.Engine, level game.Level, turnTime time.Duration) turnPlayer {
	return func(ctx context.Context, r match.Request) ([]int, error) {
		return engine.Turn(ctx, game.TurnRequest{Position: r.Position, Rule: r.Rule, Level: level, Seed: r.Seed, Time: turnTime})
	}
}

// playMatch plays paired games from balanced openings, one at a time.
func playMatch(ctx context.Context, setup game.Setup, games int, a, b turnPlayer) (tally match.Tally, _ error) {
	arena := match.Arena{Settings: match.Settings{Setup: setup, Games: games, Seed: 1}, Concurrency: 1}
	for _, player := range []turnPlayer{a, b} {
		arena.Entrants = append(arena.Entrants, &match.Entrant{NewPlayer: func() match.Player { return player }})
	}
	err := arena.PlayMatch(ctx, func(g match.Game) error {
		tally.Add(g)
		return nil
	})
	return tally, err
}

// ladder plays each level against the one below it, on the usual board.
func (c *command) ladder(ctx context.Context, rule game.Rule) error {
	const games = 400
	setup := game.UsualSetup
	setup.Rule = rule
	return withEngine(ctx, c.defaults(), rule, func(engine *ai.Engine) error {
		for i, level := range game.Levels[1:] {
			tally, err := playMatch(ctx, setup, games, levelPlayer(engine, level, 0), levelPlayer(engine, game.Levels[i], 0))
			if err != nil {
				return err
			}
			record := tally.Records[match.A]
			fmt.Printf("  %-7s against %-7s %.1f%% of %d games, %s a move\n", level, game.Levels[i], 100*record.Score(), games, record.Clock.PerMove())
		}
		return nil
	})
}

// longest times the slowest turn of each level that looks far, on the fullest boards.
func (c *command) longest(ctx context.Context, rule game.Rule) error {
	engine, err := ai.New(c.defaults())
	if err != nil {
		return err
	}
	defer engine.Close()
	setup := game.Setup{Pits: game.MaxPits, SeedsPerPit: game.MaxSeedsPerPit, Rule: rule, Deal: game.RandomDeal}
	for _, level := range []game.Level{game.Medium, game.Skilled, game.Strong, game.Hard} {
		turns, slowest, mostMoves := 200, time.Duration(0), 0
		if level == game.Hard {
			turns = 2
		}
		var p game.Position
		for turn := range int64(turns) {
			if p.InPlay() < game.MaxSeeds/2 {
				p = setup.Start(turn, game.South)
			}
			answer, err := levelPlayer(engine, level, 0).Play(ctx, match.Request{Position: p, Rule: rule, Seed: turn})
			if err != nil {
				return err
			}
			for _, pit := range answer.Pits {
				p.Sow(pit, rule)
			}
			slowest, mostMoves = max(slowest, answer.Took), max(mostMoves, len(answer.Pits))
		}
		fmt.Printf("  %-7s %3d turns of up to %d moves, the slowest %s\n", level, turns, mostMoves, slowest.Round(100*time.Microsecond))
	}
	return nil
}
