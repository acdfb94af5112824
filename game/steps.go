package game

// StepType is the kind of a Step.
type StepType string

// The steps of a move come in this order.
const (
	StepPickup  StepType = "pickup"  // the pit's seeds go to the hand
	StepSow     StepType = "sow"     // one seed goes from the hand to the place
	StepCapture StepType = "capture" // the pit's seeds go to the store of To
	StepSweep   StepType = "sweep"   // likewise, at the end of the game
)

// Step is one visible part of a move. Replaying a move's steps on the board
// before it gives the board after it, so a client needs no rules.
type Step struct {
	Type StepType
	Place
	Seeds int
	To    Side // captures and sweeps only
}

// Steps expands the move for animation.
func (m Move) Steps() []Step {
	rows := m.Before.Rows
	own, other := m.Before.Facing()
	seeds := own.Seeds(m.Pit)
	rows[m.Side], rows[m.Side.Other()], _ = own.Sow(m.Pit).Spread(own, other)

	steps := make([]Step, 0, seeds+3)
	steps = append(steps, Step{Type: StepPickup, Place: Place{m.Side, m.Pit}, Seeds: seeds})
	place := m.Pit
	for range seeds {
		place = placeAfter(place)
		steps = append(steps, Step{Type: StepSow, Place: placeSeenFrom(m.Side, place), Seeds: 1})
	}

	collect := func(kind StepType, from Place, to Side) {
		if held := rows[from.Side].Seeds(from.Pit); held > 0 {
			steps = append(steps, Step{Type: kind, Place: from, Seeds: held, To: to})
			rows[from.Side] -= Row(held) << pitShift(from.Pit)
		}
	}
	if m.Captured > 0 {
		collect(StepCapture, m.Lands, m.Side)
		collect(StepCapture, Place{m.Side.Other(), Opposite(m.Lands.Pit)}, m.Side)
	}
	if m.After.Over() {
		for _, side := range Sides {
			for pit := 1; pit <= Pits; pit++ {
				collect(StepSweep, Place{side, pit}, side)
			}
		}
	}
	return steps
}
