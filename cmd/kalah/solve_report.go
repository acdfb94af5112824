package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"kalah/game"
	"kalah/handlers/wire"
)

// solution is the API's analysis, with the bounds that are proven of its score.
type solution struct {
	wire.Analysis `json:",inline"`

	Least int `json:"least"`
	Most  int `json:"most"`
}

func printJSONLine(value any) error {
	var text bytes.Buffer
	if err := wire.Encode(&text, value); err != nil {
		return err
	}
	_, err := fmt.Println(&text)
	return err
}

// printRefusal keeps JSON answers in step with their questions.
func (c *solveCmd) printRefusal(reason error) error {
	if !c.JSON {
		return nil
	}
	return printJSONLine(map[string]string{"error": reason.Error()})
}

func (c *solveCmd) printAnswer(position game.Position, analysis game.Analysis) error {
	if c.JSON {
		return printJSONLine(solution{wire.NewAnalysis(position, c.rule(), analysis), analysis.Least, analysis.Most})
	}
	var text strings.Builder
	if position.Over() {
		fmt.Fprintf(&text, "%s: the game is over, %+d for %s\n", position, analysis.Score, position.Turn)
	} else {
		fmt.Fprintf(&text, "%s: play %s\n", position, describeBest(analysis))
	}
	for _, move := range analysis.Moves {
		fmt.Fprintf(&text, "  pit %-*d  %-11s  %s\n", len(strconv.Itoa(position.Pits)), move.Pit, describeScore(move.Score, move.Exact), describeLine(move.Line))
	}
	_, err := fmt.Print(&text)
	return err
}

// drawPosition shows how a position was understood, so that a miscopied board stands out.
func drawPosition(position game.Position) string {
	labels := [...]string{game.South.String(), game.North.String()}
	if !position.Over() {
		labels[position.Turn] += " (to move)"
	}
	return "\n" + wire.Draw(position, labels[game.South], labels[game.North]) + "\n"
}

func describeBest(analysis game.Analysis) string {
	score := describeScore(analysis.Score, analysis.Exact)
	if !analysis.Exact {
		score += ", " + describeBounds(analysis)
	}
	return fmt.Sprintf("pit %d for %s (%d nodes, %s)", analysis.BestPit, score, analysis.Nodes, analysis.Elapsed.Truncate(time.Millisecond))
}

func describeBounds(analysis game.Analysis) string {
	return fmt.Sprintf("between %+d and %+d", analysis.Least, analysis.Most)
}

func describeScore(score int, exact bool) string {
	if exact {
		return fmt.Sprintf("%+d, proven", score)
	}
	return fmt.Sprintf("about %+d", score)
}

// describeLine groups the pits by turn: "south 3 6, north 2 1".
func describeLine(line []game.Place) string {
	var text strings.Builder
	for i, ply := range line {
		switch {
		case i == 0:
			text.WriteString(ply.Side.String())
		case ply.Side != line[i-1].Side:
			text.WriteString(", " + ply.Side.String())
		}
		fmt.Fprintf(&text, " %d", ply.Pit)
	}
	return text.String()
}

// longProof is the time after which a search says more than its spinner does.
const longProof = 10 * time.Second

// solveProgress shows the best so far of a search that lasts, on standard error.
type solveProgress struct {
	suggestMemory bool
	spinner       *progressbar.ProgressBar
	bounds        string // as last printed
}

func (p *solveProgress) show(analysis game.Analysis) {
	if p.spinner == nil {
		p.spinner = newProgressBar("", -1)
	}
	if notes := p.notes(analysis); notes != "" {
		_ = p.spinner.Clear()
		fmt.Fprint(os.Stderr, notes)
	}
	p.spinner.Describe(describeBest(analysis))
}

// notes returns the lines that a long proof leaves behind: one whenever its bounds narrow.
func (p *solveProgress) notes(analysis game.Analysis) (notes string) {
	bounds := describeBounds(analysis)
	if analysis.Elapsed < longProof || bounds == p.bounds {
		return ""
	}
	if p.suggestMemory && p.bounds == "" {
		notes = "This is a long proof. More memory makes it faster: try --memory 8GB, or whatever you can spare.\n"
	}
	p.bounds = bounds
	return notes + fmt.Sprintf("After %s the score is proven to be %s.\n", analysis.Elapsed.Round(time.Second), bounds)
}

func (p *solveProgress) clear() {
	if p.spinner != nil {
		_ = p.spinner.Finish()
	}
}
