package general

import (
	"context"
	"math"
	"time"

	"kalah/ai/pool"
	"kalah/ai/search"
)

const (
	reportEvery = 200 * time.Millisecond
	// nodesPerSecond is one core of a modest machine. It only has to be right within a few times.
	nodesPerSecond = 1e6
	// The proof gets so many nodes for each one of the estimate, by whether it is likely to finish.
	hopefulShare, hopelessShare = 24, 1.0 / 16
	// proofsEnd is the part of a run after which the rest goes to the estimate.
	proofsEnd = 0.6
)

// timeManager ends a run, and divides it between the estimate and the proof.
type timeManager struct {
	search *Search
	ticket *pool.Ticket
	limits search.Limits

	start, reported time.Time
	nodesBefore     uint64
}

func newTimeManager(s *Search, ticket *pool.Ticket, limits search.Limits) *timeManager {
	now := time.Now()
	return &timeManager{search: s, ticket: ticket, limits: limits, start: now, reported: now, nodesBefore: s.nodes}
}

// mayContinue waits for a core, and reports whether the limits allow more work.
func (m *timeManager) mayContinue(ctx context.Context) bool {
	if m.limits.Progress != nil && time.Since(m.reported) > reportEvery {
		m.reported = time.Now()
		m.limits.Progress(m.search.result())
	}
	return m.ticket.Hold(ctx) && !m.limits.Reached(m.search.nodes)
}

// proveUntil returns the count of nodes up to which the proof goes on. Past it, the estimate is deepened.
func (m *timeManager) proveUntil() uint64 {
	s := m.search
	if s.depth >= maxDepth {
		return math.MaxUint64
	}
	share, reach := float64(hopelessShare), m.proofNodesLeft()
	if reach > typicalProof(&s.root)/2 {
		share = hopefulShare
	}
	return uint64(min(float64(s.estimating)*(1+share), float64(s.nodes)+max(reach, 0)))
}

// proofNodesLeft returns about how many nodes there is time for before proofsEnd.
func (m *timeManager) proofNodesLeft() float64 {
	nodes := math.Inf(1)
	if m.limits.Nodes > 0 {
		nodes = proofsEnd*float64(m.limits.Nodes-m.nodesBefore) - float64(m.search.nodes-m.nodesBefore)
	}
	if !m.limits.Deadline.IsZero() {
		seconds := proofsEnd*m.limits.Deadline.Sub(m.start).Seconds() - time.Since(m.start).Seconds()
		nodes = min(nodes, seconds*nodesPerSecond*min(m.ticket.Share(), 1))
	}
	return nodes
}

// typicalProof forecasts the nodes of a proof. Each five seeds or so multiply them by the number of pits.
func typicalProof(n *node) float64 { return math.Pow(float64(n.Pits), float64(n.seeds)/5.5) }
