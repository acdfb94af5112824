package main

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"kalah/ai"
	"kalah/ai/match"
	"kalah/game"
)

// contender is a player as named on the command line: a bot if it has a URL, otherwise a level.
type contender struct {
	name  string // safe to print: a URL's password is hidden
	url   string
	level game.Level
	time  time.Duration // for a turn; 0 is Hard's usual second
}

// UnmarshalText is called by kong.
func (c *contender) UnmarshalText(text []byte) error {
	arg := strings.TrimSpace(string(text))
	if u, err := url.Parse(arg); err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" {
		*c = contender{name: u.Redacted(), url: arg}
		return nil
	}

	name, limit, timed := strings.Cut(arg, ":")
	level, ok := game.ParseLevel(name)
	if !ok {
		return fmt.Errorf("%.80q is not a player; write easy, medium, hard, hard:50ms, or a bot's URL with its http://", arg)
	}
	*c = contender{name: level.String(), level: level}
	if !timed {
		return nil
	}
	if level != game.Hard {
		return fmt.Errorf("only hard takes a time; write just %s", level)
	}
	var err error
	if c.time, err = time.ParseDuration(strings.ToLower(strings.TrimSpace(limit))); err != nil || c.time < time.Millisecond {
		return fmt.Errorf("%.80q is not a time of 1ms or more; write it with its unit, as in hard:50ms or hard:2s", limit)
	}
	c.name += ":" + c.time.String()
	return nil
}

// levelPlayer is the computer at one level. Each has an engine of its own, so
// that neither side finds the other's search in its hash.
type levelPlayer struct {
	contender
	engine *ai.Engine
}

func newLevelPlayer(ctx context.Context, who contender, config ai.Config, rule game.Rule) (player levelPlayer, err error) {
	player.contender = who
	if who.level == game.Hard {
		player.engine, err = openEngine(ctx, config, rule)
	} else { // the other levels use no tables
		player.engine, err = ai.New(config)
	}
	return player, err
}

func (p levelPlayer) Play(ctx context.Context, r match.Request) ([]int, error) {
	return p.engine.Turn(ctx, game.TurnRequest{Position: r.Position, Rule: r.Rule, Level: p.level, Seed: r.Seed, Time: p.time})
}
