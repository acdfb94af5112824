package search

import (
	"math"
	"time"

	"kalah/game"
)

const (
	// nodesPerSecond is one core of a modest machine. It only has to be right
	// within a few times.
	nodesPerSecond = 4e6
	// proofShare is how many nodes the proof gets for each one of the estimate. A
	// proof is cheapest from a good estimate, but a rough one is most often good.
	proofShare = 32
	// shortestProof is the fewest nodes for which proving is worth starting.
	shortestProof = 2048
	// hopeless is how many times the allowance a typical proof must take not to be tried.
	hopeless = 0.8
	// lastShare of the allowance goes to the estimate if the proof has not finished.
	lastShare = 0.35
)

// budget divides a run's allowance between the two searches.
type budget struct {
	crew  *crew
	proof float64 // a typical cost in nodes; the real one is often five times more or less
	start time.Time
	nodes uint64 // searched before the start
}

func newBudget(c *crew, seeds int) budget {
	// This is a rough forecast of the bits in a proof's size: two more seeds in play
	// about double it, and two more in the table take off a third. It grows far more
	// slowly under Avalanche, where one turn can bank most of the seeds.
	bits := 0.55*float64(seeds) - 0.3*float64(c.lead.tableSeeds) - 0.7
	if c.lead.rule == game.Avalanche {
		bits = min(bits, 0.2*float64(seeds)+8)
	}
	return budget{c, math.Exp2(bits), time.Now(), c.nodes()}
}

// left returns the share of the allowance that is left, and about how many nodes that is.
func (b *budget) left() (share, nodes float64) {
	limits := &b.crew.limits
	share, nodes = 1, math.Inf(1)
	if limits.Nodes > 0 {
		nodes = float64(limits.Nodes) - float64(b.crew.nodes())
		share = nodes / float64(limits.Nodes-b.nodes)
	}
	if !limits.Deadline.IsZero() {
		seconds := time.Until(limits.Deadline).Seconds()
		share = min(share, seconds/limits.Deadline.Sub(b.start).Seconds())
		nodes = min(nodes, seconds*nodesPerSecond*b.crew.ticket.Share())
	}
	return share, nodes
}

// proveUntil returns the lead's node count up to which proving goes on, given
// the nodes that it has spent on estimates. Past that count, the estimate is deepened.
func (b *budget) proveUntil(pvsNodes uint64) uint64 {
	share, nodes := b.left()
	outOfReach := b.proof > hopeless*nodes/share && float64(pvsNodes) < b.proof
	if share < lastShare || outOfReach || float64(pvsNodes*proofShare) < 0.4*b.proof {
		return 0
	}
	// The pause before the last share is only as exact as nodesPerSecond, so it comes early.
	beforeLastShare := min(nodes*(share-lastShare)/share/4, math.MaxUint32)
	return min(max(proofShare*pvsNodes, shortestProof), b.crew.lead.nodes+uint64(beforeLastShare)+shortestProof)
}
