package general

import (
	"kalah/ai/search"
	"kalah/game"
)

// A line shows at most so many moves, and takes at most so many nodes to find.
const (
	maxLine   = 16
	lineNodes = 512
)

func (s *Search) result() search.Result {
	return s.moves.Result(s.root.Position, s.lines, s.depth/ply, s.nodes)
}

// WithLines adds the expected play to the latest result.
func (s *Search) WithLines(result search.Result) search.Result {
	for i := range result.Lines {
		result.Lines[i].Line = s.line(s.moves.List()[i])
	}
	return result
}

// line follows a move for as long as the way is known or quickly found. An
// exact line holds only moves that are proven to keep its score.
func (s *Search) line(move search.RootMove) []game.Place {
	until := s.nodes + lineNodes
	s.halted, s.proceed = false, func() bool { return s.nodes < until }
	line := []game.Place{{Side: s.root.Turn, Pit: move.Pit}}
	for at, gain := s.children[move.Pit], move.Least; at.seeds > 0 && len(line) < maxLine; {
		var pit int
		at.setKey(s.rule)
		if gain = at.fromParent(gain, 1); move.Exact() {
			pit = s.pitThatGains(&at, gain)
		} else {
			pit = s.estimatedPit(&at)
		}
		if !at.CanPlay(pit) {
			break
		}
		line = append(line, game.Place{Side: at.Turn, Pit: pit})
		parent := at
		parent.sow(pit, s.rule, &at)
	}
	return line
}

// pitThatGains returns a pit that is proven to earn a node's exact gain, or zero if the worker halts.
func (w *worker) pitThatGains(n *node, gain int) int {
	known, hint := w.proven(n)
	if known.least == gain && hint > 0 {
		return hint
	}
	_, pit := w.proveMoves(w.enter(n), hint, gain)
	if w.leave(); w.halted {
		return 0
	}
	return pit
}

func (w *worker) estimatedPit(n *node) int {
	e, _ := w.table.probe(n.key)
	return e.pit()
}
