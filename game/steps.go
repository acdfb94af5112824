package game

// StepType is the kind of a Step.
type StepType string

// The steps of a move come in this order. An avalanche repeats the first two.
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

// Steps plays the move again, and lists its steps for animation.
func (m Move) Steps() []Step {
	steps := make(stepList, 0, m.Before.Seeds(m.Side, m.Pit)+3)
	m.Before.sow(m.Pit, m.Rule, &steps)
	return steps
}

// stepList records a move's steps. A nil one records nothing.
type stepList []Step

func (l *stepList) add(step Step) {
	if l != nil {
		*l = append(*l, step)
	}
}
