package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/schollz/progressbar/v3"

	"kalah/ai/match"
	"kalah/game"
)

// maxGames bounds a match, and a whole tournament.
const maxGames = 100_000

// gameFlags choose the games of a match or a tournament.
type gameFlags struct {
	Pits        int `default:"6" help:"Pits on each side, 1 to 12."`
	SeedsPerPit int `default:"4" help:"Seeds in each pit at the start, 1 to 12."`
	ruleFlags
	Deal        string `default:"even" enum:"even,random,fair" help:"even, random or fair. Each pair of games has an uneven deal of its own."`
	PlainStart  bool   `xor:"start" help:"Begin every game at the start, without random opening moves."`
	Openings    string `xor:"start" type:"path" placeholder:"FILE" help:"Begin the pairs of games from the positions in this file, one a line."`
	RandomSeed  *int64 `placeholder:"N" help:"Fixes the openings, and the moves of random and of every level but hard. Default: random, and printed."`
	Concurrency int    `placeholder:"N" help:"Games at once (default: one for each core, so that no player takes another's time)."`

	playerFlags
}

func (f *gameFlags) setup() game.Setup {
	deal := slices.IndexFunc(game.Deals[:], func(d game.Deal) bool { return d.String() == f.Deal })
	return game.Setup{Pits: f.Pits, SeedsPerPit: f.SeedsPerPit, Rule: f.rule(), Deal: game.Deal(deal)}
}

func (f *gameFlags) check(games int) error {
	setup := f.setup()
	if fault, ok := errors.AsType[*game.SetupError](setup.Check()); ok {
		return fmt.Errorf("--%s %s", cmp.Or(map[string]string{"seedsPerPit": "seeds-per-pit"}[fault.Setting], fault.Setting), fault.Fault)
	}
	setup.Rule = game.UsualSetup.Rule
	switch {
	case games < 1 || games > maxGames:
		return fmt.Errorf("--games must be from 1 to %d", maxGames)
	case f.Concurrency < 0 || f.Threads < 0:
		return errors.New("--concurrency and --threads must be at least 1")
	case f.Openings != "" && setup != game.UsualSetup:
		return errors.New("--pits, --seeds-per-pit and --deal do not go with --openings, whose positions say all of that")
	}
	return f.playerFlags.check()
}

func (f *gameFlags) concurrency(games int) int { return min(cmp.Or(f.Concurrency, f.cores()), games) }

func (f *gameFlags) settings(games int) (match.Settings, error) {
	settings := match.Settings{Setup: f.setup(), Games: games, Seed: int64(rand.Int32())}
	if f.RandomSeed != nil {
		settings.Seed = *f.RandomSeed
	}
	if f.PlainStart && settings.Deal == game.EvenDeal {
		settings.Openings = []game.Position{settings.Start(0, game.South)}
	}
	if f.Openings == "" {
		return settings, nil
	}
	err := eachLine(f.Openings, func(line inputLine) error { return settings.AddOpening(line.Text) })
	if err == nil && len(settings.Openings) == 0 {
		err = fmt.Errorf("%s holds no position", f.Openings)
	}
	return settings, err
}

// gameProgress is shown on standard error: a bar in a terminal, and elsewhere a line for each tenth.
type gameProgress struct {
	bar         *progressbar.ProgressBar
	done, total int
}

func newGameProgress(done, total int) *gameProgress {
	p := &gameProgress{newProgressBar(fmt.Sprintf("%d/%d games", done, total), int64(max(total-done, 1))), done, total}
	_ = p.bar.RenderBlank()
	return p
}

func (p *gameProgress) add(standing string) {
	p.done++
	text := fmt.Sprintf("%d/%d%s", p.done, p.total, standing)
	p.bar.Describe(text)
	_ = p.bar.Add(1)
	if !stderrIsTerminal() && p.done%min(max(p.total/10, 1), 1000) == 0 {
		fmt.Fprintln(os.Stderr, text)
	}
}

// tellForfeit says why a game was forfeited, if it was.
func (p *gameProgress) tellForfeit(g match.Game, name func(entrant int) string) {
	if g.Forfeit != "" {
		p.clear()
		fmt.Fprintf(os.Stderr, "game %d is forfeited: %s %s\n", g.Number, name(g.Entrants[g.Final.Turn]), g.Forfeit)
	}
}

func (p *gameProgress) clear() { _ = p.bar.Clear() }
