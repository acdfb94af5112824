package search

import (
	"math"
	"time"
)

var (
	// nodesPerSecond is a modest machine's rate. It only has to be right within a
	// few times.
	nodesPerSecond = 5e6

	guessShare = float64(tune("GSHARE", 30))
	reachable  = float64(tune("REACH", 2))
)

// proofNodes is a typical cost of proving the position. The real one is often
// five times more or less.
func (s *Search) proofNodes() float64 {
	seeds, table := s.position.InPlay(), s.crew.lead.endingsSeeds
	return math.Exp2(0.55*float64(seeds) - 0.3*float64(table) + 0.5)
}

// nodesLeft estimates how much more the limits allow.
func (s *Search) nodesLeft() float64 {
	limits, left := &s.crew.limits, math.Inf(1)
	if limits.Nodes > 0 {
		left = float64(limits.Nodes) - float64(s.crew.nodes())
	}
	if !limits.Deadline.IsZero() {
		left = min(left, time.Until(limits.Deadline).Seconds()*nodesPerSecond*s.crew.seat.Share())
	}
	return left
}

// proveUntil divides the work between the two searches. It returns the lead's
// node count up to which proving goes on; past it, the guess is deepened.
func (s *Search) proveUntil() uint64 {
	if s.depth >= maxDepth {
		return math.MaxUint64
	}
	proof, left, guessing := s.proofNodes(), s.nodesLeft(), float64(s.guessing)
	switch {
	case guessing < proof/guessShare && s.depth < 40*ply, proof > reachable*left && guessing < proof:
		// A proof is cheapest from a good guess, and useless if it cannot finish.
		return 0
	case math.IsInf(left, 1):
		return math.MaxUint64
	case guessing > left:
		return math.MaxUint64
	default:
		// The guess gets a third of the work, in case the proof does not finish.
		return 3*s.guessing + 4*PollNodes
	}
}
