package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kalah/ai"
	"kalah/game"
)

// solveCmd is `kalah solve`: it proves the values of positions.
type solveCmd struct {
	Positions []string `arg:"" optional:"" name:"position" help:"As in 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s. With none, they are read one a line from standard input."`

	EmptyCapture bool          `help:"Capture even if the opposite pit is empty."`
	Lines        int           `default:"1" help:"How many of the best moves get a score, 1 to 6."`
	Time         time.Duration `placeholder:"DURATION" help:"Stop each position here with the best so far, as in 500ms or 2m."`
	JSON         bool          `help:"Print one JSON object a line."`

	engineFlags
}

// Validate is called by kong.
func (c *solveCmd) Validate() error {
	switch {
	case c.Lines < 1 || c.Lines > game.UsualPits:
		return fmt.Errorf("--lines must be from 1 to %d", game.UsualPits)
	case c.Time < 0:
		return errors.New("--time cannot be negative")
	}
	for _, text := range c.Positions {
		if _, err := game.ParsePosition(text); err != nil {
			return fmt.Errorf("%.60q: %w", text, err)
		}
	}
	return nil
}

// Run answers each position as it arrives. A line that is no position is
// reported and passed over, and an interrupt prints the best so far.
func (c *solveCmd) Run(ctx context.Context) error {
	engine, err := openEngine(ctx, c.sizedConfig(), game.RuleFor(c.EmptyCapture, false))
	if err != nil {
		return err
	}
	defer engine.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	context.AfterFunc(ctx, engine.Hurry)

	lines := slices.Values(c.Positions)
	if len(c.Positions) == 0 {
		lines = readLines(ctx, os.Stdin, stop)
	}
	number, refused := 0, 0
	for text := range lines {
		if number++; strings.TrimSpace(text) == "" {
			continue
		}
		answer, err := c.solve(context.WithoutCancel(ctx), engine, text)
		if err != nil {
			refused++
			fmt.Fprintf(os.Stderr, "line %d: %v\n", number, err)
		}
		if err := answer.print(os.Stdout, c.JSON); err != nil {
			return err
		}
		if ctx.Err() != nil {
			break
		}
	}
	if refused > 0 {
		stop(fmt.Errorf("%d of %d lines had no answer", refused, number))
	}
	return context.Cause(ctx)
}

// sizedConfig shrinks the default table and hash if the arguments would be
// proven sooner than those are made ready.
func (c *solveCmd) sizedConfig() ai.Config {
	config := c.config()
	large := func(text string) bool {
		position, _ := game.ParsePosition(text) // Validate has parsed it
		return position.InPlay() > 36
	}
	if config.EndgameSeeds == ai.DefaultEndgameSeeds && config.HashMB == ai.DefaultHashMB &&
		len(c.Positions) > 0 && !slices.ContainsFunc(c.Positions, large) {
		config.EndgameSeeds, config.HashMB = 14, 4
	}
	return config
}

func (c *solveCmd) solve(ctx context.Context, engine *ai.Engine, text string) (solution, error) {
	position, err := game.ParsePosition(text)
	if err != nil {
		return solution{Error: err.Error()}, err
	}
	var progress solveProgress
	defer progress.clear()
	analysis, err := engine.Analyze(ctx, game.AnalysisRequest{
		Position: position, Rule: game.RuleFor(c.EmptyCapture, false), Time: c.Time, Lines: c.Lines, Progress: progress.show,
	})
	if err != nil {
		return solution{Error: err.Error()}, err
	}
	return newSolution(position, game.RuleFor(c.EmptyCapture, false), analysis), nil
}

// readLines yields lines until the input or the context ends. It reads on a
// goroutine of its own, because a read from a terminal cannot be interrupted.
func readLines(ctx context.Context, input io.Reader, fail context.CancelCauseFunc) iter.Seq[string] {
	scanner := bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
	}()
	return func(yield func(string) bool) {
		for {
			select {
			case <-ctx.Done():
				return
			case line, open := <-lines:
				if !open && scanner.Err() != nil {
					fail(fmt.Errorf("reading positions, one a line: %w", scanner.Err()))
				}
				if !open || !yield(line) {
					return
				}
			}
		}
	}
}
