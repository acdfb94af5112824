package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"kalah/game"
	"kalah/handlers/wire"
)

// solution is the answer to one line of input. A line that was refused has one
// too, so that JSON answers stay in step with their questions.
type solution struct {
	Position       string `json:"position,omitzero"`
	Error          string `json:"error,omitzero"`
	*wire.Analysis `json:",inline"`
}

func newSolution(position game.Position, rule game.Rule, analysis game.Analysis) solution {
	return solution{Position: position.String(), Analysis: new(wire.NewAnalysis(position, rule, analysis))}
}

func (s solution) print(out io.Writer, asJSON bool) error {
	var text bytes.Buffer
	switch {
	case asJSON:
		if err := wire.Encode(&text, s); err != nil {
			return err
		}
		text.WriteByte('\n')
	case s.Analysis == nil:
	case s.BestPit == 0:
		fmt.Fprintf(&text, "%s: the game is over, %+d for south\n", s.Position, s.Score)
	default:
		fmt.Fprintf(&text, "%s: play pit %d for %s (%s)\n", s.Position, s.BestPit, describeScore(s.Score, s.Exact), describeWork(*s.Analysis))
		for _, move := range s.Moves {
			fmt.Fprintf(&text, "  pit %d  %-11s  %s\n", move.Pit, describeScore(move.Score, move.Exact), describeLine(move.Line))
		}
	}
	_, err := text.WriteTo(out)
	return err
}

func describeScore(score int, exact bool) string {
	if exact {
		return fmt.Sprintf("%+d, proven", score)
	}
	return fmt.Sprintf("about %+d", score)
}

func describeWork(analysis wire.Analysis) string {
	return fmt.Sprintf("%d nodes, %s", analysis.Nodes, time.Duration(analysis.ElapsedMs)*time.Millisecond)
}

// describeLine groups the pits by turn: "south 3 6, north 2 1".
func describeLine(line []wire.Ply) string {
	var text strings.Builder
	for i, ply := range line {
		switch {
		case i == 0:
			text.WriteString(ply.Side)
		case ply.Side != line[i-1].Side:
			text.WriteString(", " + ply.Side)
		}
		fmt.Fprintf(&text, " %d", ply.Pit)
	}
	return text.String()
}

// solveProgress shows the best so far of a search that lasts.
type solveProgress struct{ spinner *progressbar.ProgressBar }

func (p *solveProgress) show(analysis game.Analysis) {
	if p.spinner == nil {
		p.spinner = newProgressBar("", -1)
	}
	p.spinner.Describe(fmt.Sprintf("pit %d for %s (%s)",
		analysis.BestPit, describeScore(analysis.Score, analysis.Exact), describeWork(wire.NewAnalysis(game.Position{}, game.Standard, analysis))))
}

func (p *solveProgress) clear() {
	if p.spinner != nil {
		_ = p.spinner.Finish()
	}
}
