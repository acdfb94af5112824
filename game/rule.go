package game

// Rule says what happens when the last seed falls in a pit. Its numbers are
// stored: never reorder them.
type Rule uint8

const (
	// Standard captures from an empty pit of the mover's, if the opposite pit holds seeds.
	Standard Rule = iota
	// EmptyCapture takes the last seed even when the opposite pit is empty.
	EmptyCapture
	// Avalanche has no captures. A pit that held seeds is picked up and sown on.
	Avalanche
)

// Rules lists every rule.
var Rules = [...]Rule{Standard, EmptyCapture, Avalanche}

// RuleFor returns the rule that the two settings select. Whoever reads them
// must refuse both at once.
func RuleFor(emptyCapture, avalanche bool) Rule {
	switch {
	case avalanche:
		return Avalanche
	case emptyCapture:
		return EmptyCapture
	}
	return Standard
}

func (r Rule) String() string { return [...]string{"standard", "emptyCapture", "avalanche"}[r] }
