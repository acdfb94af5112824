package search

import (
	"math"

	"kalah/ai/eval"
	"kalah/ai/packed"
)

// A proof may use any move that is good enough, and one of them can take a
// hundred times the work of another: the cheap one is seldom the strongest, but
// one that leaves few seeds or few replies. So moves are ordered by a forecast
// of their cost, the log of the nodes that proving an answer through them takes.
// A forecast is only ever a matter of time.

const (
	// lookupCost is the cost of an answer that the table or the hash has.
	lookupCost = -3 * eval.Nat / 2
	// hashedCost is the most that a node costs whose children are not hashed.
	hashedCost = 18 * eval.Nat / 5
	// clearGap is by how much one answer must be the cheaper to be taken for granted.
	clearGap = eval.Nat
)

// Question asks whether the mover gains the threshold of the seeds in play.
type Question struct {
	node      node
	threshold int
}

// NewQuestion asks about the position with these rows, the mover's first.
func NewQuestion(own, other packed.Row, threshold int) Question {
	return Question{newNode(own, other), threshold}
}

// Parts returns what NewQuestion was given.
func (q *Question) Parts() (own, other packed.Row, threshold int) {
	return q.node.own, q.node.other, q.threshold
}

// Branch is one move's part in answering a question.
type Branch struct {
	Next      Question
	Open      bool // no known bound answers Next
	ExtraTurn bool
	Costs     eval.Forecast // of the answers to the question that the move came from
}

// Branches forecasts every move from an open question.
func (w *Worker) Branches(q *Question, into *[packed.Pits]Branch) []Branch {
	var buffer children
	moves, count := w.expand(&q.node, &buffer, false), 0
	for i := range moves {
		child, b := &moves[i], &into[i]
		*b = Branch{Next: Question{*child, child.thresholdFromParent(q.threshold)}, ExtraTurn: child.again == 1}
		switch least, most := child.boundsToParent(w.plainBounds(child)); {
		case least >= q.threshold:
			b.Costs = eval.Forecast{eval.Reach: lookupCost, eval.Miss: w.WrongCost(q)}
		case most < q.threshold:
			b.Costs = eval.Forecast{eval.Reach: w.WrongCost(q), eval.Miss: lookupCost}
		default:
			b.Open, w.batch.In[count] = true, w.CostInput(&b.Next)
			count++
		}
	}
	w.cost.Run(&w.batch, count)
	count = 0
	for i := range moves {
		if b := &into[i]; b.Open {
			b.Costs[eval.Reach], b.Costs[eval.Miss] = w.batch.Out[count].Costs(moves[i].again ^ 1)
			count++
		}
	}
	return into[:len(moves)]
}

// CostInput describes an open question to the cost network.
func (w *Worker) CostInput(q *Question) eval.Input { return w.costInput(&q.node, q.threshold) }

func (w *Worker) costInput(n *node, threshold int) eval.Input {
	return eval.CostInput(n.own, n.other, threshold, int(n.seeds), w.tableSeeds)
}

// WrongCost is charged for an answer that is false. It is about the most that a
// true one costs: more would spend the network on telling hopeless moves apart.
// It is 3 nats, and 0.35 more for each seed in play beyond the table.
func (w *Worker) WrongCost(q *Question) eval.Cost {
	return 3*eval.Nat + 7*eval.Nat/20*eval.Cost(int(q.node.seeds)-w.tableSeeds)
}

// Combine returns a question's costs from those of its moves. Reaching the threshold
// takes one of the moves; missing it takes them all.
func Combine(branches []Branch) eval.Forecast {
	cheapest, all := eval.Cost(math.MaxInt32), eval.Cost(0)
	for i := range branches {
		cheapest, all = min(cheapest, branches[i].Costs[eval.Reach]), all.And(branches[i].Costs[eval.Miss])
	}
	return eval.Forecast{eval.Reach: cheapest.And(0), eval.Miss: all}
}

// costOf forecasts the work of proving whether the move to this child gains the threshold.
func (w *Worker) costOf(child *node, threshold int) eval.Cost {
	if least, most := w.provenForParent(child); least >= threshold || most < threshold {
		return lookupCost
	}
	w.batch.In[0] = w.costInput(child, child.thresholdFromParent(threshold))
	w.cost.Run(&w.batch, 1)
	reach, miss := w.batch.Out[0].Costs(0)
	return min(reach, miss)
}
