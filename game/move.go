package game

// Place is a pit or, with the number that Position.Store gives, a store.
type Place struct {
	Side Side
	Pit  int
}

// Effect is what came of a move.
type Effect struct {
	Lands     Place // where the last seed fell
	Captured  int   // includes the last seed
	ExtraTurn bool  // false when the move ends the game
}

// Move is the sowing of one pit, with the positions on either side of it.
type Move struct {
	Side Side
	Pit  int
	Rule Rule
	Effect
	Before, After Position
}

// Play sows a pit, for which CanPlay must hold.
func (p Position) Play(pit int, rule Rule) Move {
	move := Move{Side: p.Turn, Pit: pit, Rule: rule, Before: p, After: p}
	move.Effect = move.After.Sow(pit, rule)
	return move
}

// Sow is Play in place, for searches and replays.
func (p *Position) Sow(pit int, rule Rule) Effect { return p.sow(pit, rule, nil) }

// sow is the one statement of the rules. It adds what it does to steps, unless that is nil.
func (p *Position) sow(pit int, rule Rule, steps *stepList) Effect {
	mover := p.Turn
	last := p.scatter(Place{mover, pit}, steps)
	// Every lap banks a seed, so an avalanche always ends.
	for rule == Avalanche && last.Pit <= p.Pits && *p.at(last) > 1 {
		last = p.scatter(last, steps)
	}

	effect := Effect{Lands: last, ExtraTurn: last.Pit > p.Pits}
	if rule != Avalanche && !effect.ExtraTurn && last.Side == mover && *p.at(last) == 1 {
		if opposite := (Place{mover.Other(), p.Pits + 1 - last.Pit}); *p.at(opposite) > 0 || rule == EmptyCapture {
			effect.Captured = p.collect(StepCapture, last, mover, steps) + p.collect(StepCapture, opposite, mover, steps)
		}
	}

	switch {
	case p.Rows[South] == Row{} || p.Rows[North] == Row{}:
		p.sweep(steps)
		p.Turn, effect.ExtraTurn = South, false
	case !effect.ExtraTurn:
		p.Turn = mover.Other()
	}
	return effect
}

func (p *Position) at(pit Place) *int16 { return &p.Rows[pit.Side][pit.Pit-1] }

// scatter picks up a pit and drops its seeds one by one, passing over the
// opponent's store. It returns where the last one fell.
func (p *Position) scatter(place Place, steps *stepList) Place {
	hand := int(*p.at(place))
	*p.at(place) = 0
	steps.add(Step{Type: StepPickup, Place: place, Seeds: hand})
	for range hand {
		switch place.Pit++; {
		case place.Pit <= p.Pits:
			*p.at(place)++
		case place.Pit == p.Pits+1 && place.Side == p.Turn:
			p.Stores[p.Turn]++
		default:
			place = Place{place.Side.Other(), 1}
			*p.at(place)++
		}
		steps.add(Step{Type: StepSow, Place: place, Seeds: 1})
	}
	return place
}

// collect empties a pit into a store, and returns the seeds moved.
func (p *Position) collect(kind StepType, from Place, to Side, steps *stepList) int {
	seeds := int(*p.at(from))
	if seeds > 0 {
		*p.at(from) = 0
		p.Stores[to] += seeds
		steps.add(Step{Type: kind, Place: from, Seeds: seeds, To: to})
	}
	return seeds
}

// sweep gives each side the seeds that are left in its row.
func (p *Position) sweep(steps *stepList) {
	for _, side := range Sides {
		for pit := 1; pit <= p.Pits; pit++ {
			p.collect(StepSweep, Place{side, pit}, side, steps)
		}
	}
}
