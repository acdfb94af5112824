package value

import "kalah/game"

// A feature is one fact of a position, seen from the mover. None depends on the
// size of the board: a pit is named by its distance from its owner's store, so
// what is learned on one board holds on the others.
const (
	// Counts from these up look alike.
	pitCounts, captureCounts, surplusCounts = 28, 24, 16
	// surplusStep is how many of the seeds that pitCounts leaves out make one count of surplus.
	surplusStep = 4

	// Each row has a feature for each pit, for its best capture, and for its surplus.
	firstCapture = game.MaxPits * pitCounts
	firstSurplus = firstCapture + captureCounts
	rowFeatures  = firstSurplus + surplusCounts
	// One more stands for the size and the rule, and serves as the bias.
	firstBoard   = 2 * rowFeatures
	featureCount = firstBoard + len(game.Rules)*game.MaxPits

	maxActive = 2*(game.MaxPits+2) + 1
)

// appendFeatures lists the features that a position has.
func appendFeatures(active []uint16, p *game.Position, rule game.Rule) []uint16 {
	active = append(active, uint16(firstBoard+int(rule)*game.MaxPits+p.Pits-1))
	for row, side := range [...]game.Side{p.Turn, p.Turn.Other()} {
		own, other := p.Rows[side][:p.Pits], p.Rows[side.Other()][:p.Pits]
		first, surplus := row*rowFeatures, 0
		for i, seeds := range own {
			count := min(int(seeds), pitCounts-1)
			active = append(active, uint16(first+(len(own)-1-i)*pitCounts+count))
			surplus += int(seeds) - count
		}
		if rule != game.Avalanche {
			active = append(active, uint16(first+firstCapture+min(bestCapture(own, other), captureCounts-1)))
		}
		if surplus > 0 {
			active = append(active, uint16(first+firstSurplus+min(surplus/surplusStep, surplusCounts-1)))
		}
	}
	return active
}

// bestCapture returns the most that a move from a row would take under the
// empty-capture rule, without the cost of sowing them all.
func bestCapture(own, other []int16) (best int) {
	lap := 2*len(own) + 1
	for i, seeds := range own {
		last, taken := i+int(seeds), 1
		if last >= lap {
			last, taken = last-lap, 2 // on its way round it has dropped a seed opposite
		}
		if seeds > 0 && int(seeds) <= lap && last < len(own) && (own[last] == 0 || last == i) {
			best = max(best, taken+int(other[len(own)-1-last]))
		}
	}
	return best
}
