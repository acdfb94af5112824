package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"kalah/game"
)

// solveCmd is `kalah solve`: it proves the values of positions.
type solveCmd struct {
	Positions []string `arg:"" optional:"" name:"position" help:"As in 4,4,4,4,4,4,0/4,4,4,4,4,4,0/s, with 1 to 12 pits. With none, they are read one a line from standard input."`

	ruleFlags
	Lines  int           `default:"1" help:"How many of the best moves get a score, 1 to 12."`
	Time   time.Duration `placeholder:"DURATION" help:"Stop each position here with the best so far, as in 500ms or 2m."`
	Memory memorySize    `placeholder:"SIZE" help:"Pick the endgame table and the hash for a long proof, within this much memory, as in 8GB."`
	JSON   bool          `help:"Print one JSON object a line."`

	engineFlags
}

// Validate is called by kong.
func (c *solveCmd) Validate() error {
	switch {
	case c.Lines < 1 || c.Lines > game.MaxPits:
		return fmt.Errorf("--lines must be from 1 to %d", game.MaxPits)
	case c.Time < 0:
		return errors.New("--time cannot be negative")
	case c.Memory > 0 && !c.hasDefaultSizes():
		return errors.New("--memory picks the sizes that --hash-mb and --endgame-seeds set; give one or the others")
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
	engines := solveEngines{command: c}
	defer engines.close()
	asked, refused := 0, 0
	for line, err := range c.questions(ctx) {
		if err != nil && !errors.Is(err, errLongLine) {
			return fmt.Errorf("reading positions: %w", err)
		}
		var position game.Position
		if asked++; err == nil {
			text, _, _ := strings.Cut(line.Text, "#")
			position, err = game.ParsePosition(text)
		}
		if err != nil {
			refused++
			fmt.Fprintf(os.Stderr, "line %d: %v\n", line.Number, err)
			err = c.printRefusal(err)
		} else {
			err = c.solve(ctx, &engines, position)
		}
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			break
		}
	}
	if ctx.Err() == nil && refused > 0 {
		return fmt.Errorf("%d of %d lines had no answer", refused, asked)
	}
	return context.Cause(ctx)
}

func (c *solveCmd) solve(ctx context.Context, engines *solveEngines, position game.Position) error {
	if !c.JSON && term.IsTerminal(int(os.Stdout.Fd())) {
		fmt.Print(drawPosition(position))
	}
	engine, err := engines.openFor(ctx, position)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, engine.Hurry)()
	progress := solveProgress{suggestMemory: c.Memory == 0}
	analysis, err := engine.Analyze(context.WithoutCancel(ctx), game.AnalysisRequest{
		Position: position, Rule: c.rule(), Time: c.Time, Lines: c.Lines, Progress: progress.show,
	})
	if progress.clear(); err != nil {
		return err
	}
	return c.printAnswer(position, analysis)
}

// questions yields the arguments or, if there are none, the lines of standard input.
func (c *solveCmd) questions(ctx context.Context) iter.Seq2[inputLine, error] {
	if len(c.Positions) > 0 {
		return func(yield func(inputLine, error) bool) {
			for i, text := range c.Positions {
				if !yield(inputLine{i + 1, text}, nil) {
					return
				}
			}
		}
	}
	// A read from a terminal cannot be interrupted, but one from this pipe can.
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, os.Stdin)
		writer.CloseWithError(err)
	}()
	context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	return inputLines(reader)
}
