package game

import (
	"fmt"
	"strings"
)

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

// UnmarshalText reads a rule's name, in any letter case.
func (r *Rule) UnmarshalText(name []byte) error {
	for _, *r = range Rules {
		if strings.EqualFold(string(name), r.String()) {
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a rule; the rules are %v", name, Rules)
}
