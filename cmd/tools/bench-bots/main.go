// Command bench-bots measures what matches and tournaments add to their bots'
// thinking, for docs/performance.md. It is its own bot. Run it on an idle machine.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/alecthomas/kong"
	"github.com/kballard/go-shellquote"

	"kalah/cmd/internal/program"
	"kalah/handlers/wire"
)

type command struct {
	Binary   string `type:"existingfile" help:"The program to measure (default: built from this module)."`
	Entrants int    `default:"30" help:"Instant bots in the tournament."`
	Games    int    `default:"400" help:"Games from which the overhead is taken."`
	Work     int    `default:"7000000" help:"Steps of arithmetic that a thinking bot does for a move; a million take about 1.4 ms."`
	AsBot    bool   `hidden:""`

	dir string
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Measure matches and tournaments."))
	if c.AsBot {
		playAsBot(c.Work)
		return
	}
	cli.FatalIfErrorf(c.run())
}

// think does a fixed amount of work, so that bots which shared a core would be slower.
func think(work int) (state uint64) {
	for range work {
		state = state*6364136223846793005 + 1 // a linear congruential generator
	}
	return state
}

// bareGain returns what the machine gains from a second core on thinking alone, which no tournament can beat.
func bareGain(work int) float64 {
	var took [2]float64
	var results atomic.Uint64 // keeps the compiler from dropping the work
	for i := range took {
		var thinkers sync.WaitGroup
		began := time.Now()
		for range i + 1 {
			thinkers.Go(func() { results.Add(think(100 * work)) })
		}
		thinkers.Wait()
		took[i] = time.Since(began).Seconds()
	}
	return 2 * took[0] / took[1]
}

func playAsBot(work int) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			LegalMoves []int `json:"legalMoves"`
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		fmt.Printf("{\"pit\": %d, \"state\": %d}\n", request.LegalMoves[len(request.LegalMoves)/2], think(work))
	}
}

func (c *command) run() (err error) {
	if c.dir, err = os.MkdirTemp("", "bench-bots"); err != nil {
		return err
	}
	defer os.RemoveAll(c.dir)
	if c.Binary == "" {
		if c.Binary, err = program.Build(context.Background(), c.dir); err != nil {
			return err
		}
	}

	r, err := c.tournament(c.Entrants, 0, 2)
	if err != nil {
		return err
	}
	fmt.Printf("%d instant programs, %d games of %d moves in all: %.2f s\n", c.Entrants, r.games, r.moves, r.took.Seconds())

	if r, err = c.tournament(2, 0, c.Games, "--concurrency=1", "--plain-start"); err != nil {
		return err
	}
	fmt.Printf("a move of an instant program, with the bot's own JSON, start-up and reports, over %d moves: %.3f ms\n",
		r.moves, 1000*r.took.Seconds()/float64(r.moves))

	var ratios []float64
	for range 3 {
		var took [2]float64
		for i := range took {
			if r, err = c.tournament(4, c.Work, 2, fmt.Sprint("--concurrency=", i+1)); err != nil {
				return err
			}
			took[i] = r.took.Seconds()
		}
		ratios = append(ratios, took[0]/took[1])
		fmt.Printf("4 thinking programs, %d games of %d moves in all: %.2f s one at a time, %.2f s two at a time; bare thinking gains %.2f\n",
			r.games, r.moves, took[0], took[1], bareGain(c.Work))
	}
	slices.Sort(ratios)
	fmt.Printf("two cores against one: %.2f times as fast (the median of %.2f)\n", ratios[1], ratios)
	return nil
}

type result struct {
	games, moves int
	took         time.Duration
}

// tournament times a whole run of the command, and fails unless every game was played out.
func (c *command) tournament(entrants, work, games int, flags ...string) (r result, _ error) {
	self, err := os.Executable()
	if err != nil {
		return r, err
	}
	out, err := os.MkdirTemp(c.dir, "")
	if err != nil {
		return r, err
	}
	args := append([]string{"tournament", "--out", out, "--random-seed=1", fmt.Sprint("--games=", games)}, flags...)
	for i := range entrants {
		args = append(args, fmt.Sprintf("bot %d=run:%s --as-bot --work=%d", i+1, shellquote.Join(self), work))
	}
	cmd := exec.Command(c.Binary, args...) //nolint:gosec // the program that is being measured
	cmd.Env = program.Environ()
	began := time.Now()
	output, err := cmd.CombinedOutput()
	if r.took = time.Since(began); err != nil {
		return r, fmt.Errorf("%w\n%s", err, output)
	}

	lines, err := os.ReadFile(filepath.Join(out, "games.jsonl"))
	for line := range bytes.Lines(lines) {
		var g wire.MatchGame
		if json.Unmarshal(line, &g) == nil && g.Forfeit == "" {
			r.games, r.moves = r.games+1, r.moves+len(g.History)
		}
	}
	if want := games * entrants * (entrants - 1) / 2; err == nil && r.games != want {
		err = fmt.Errorf("%d of %d games were played out:\n%s", r.games, want, output)
	}
	return r, err
}
