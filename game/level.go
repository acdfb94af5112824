package game

import "strings"

// Level is how well the computer plays. Its numbers are stored: never reorder
// them, and go by Levels to compare strength.
type Level uint8

// The levels, in the order of their numbers.
const (
	Easy Level = iota
	Medium
	Hard
	Novice
	Casual
	Skilled
	Strong
)

// Levels lists every level, weakest first.
var Levels = [...]Level{Easy, Novice, Casual, Medium, Skilled, Strong, Hard}

func (l Level) String() string {
	return [...]string{"easy", "medium", "hard", "novice", "casual", "skilled", "strong"}[l]
}

// ParseLevel finds a level by name, in any letter case.
func ParseLevel(name string) (Level, bool) {
	for _, level := range Levels {
		if strings.EqualFold(strings.TrimSpace(name), level.String()) {
			return level, true
		}
	}
	return 0, false
}
