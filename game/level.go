package game

import "strings"

// Level is how well the computer plays. Its numbers are stored: never reorder them.
type Level uint8

// The levels, weakest first.
const (
	Easy Level = iota
	Medium
	Hard
)

// Levels lists every level, weakest first.
var Levels = [...]Level{Easy, Medium, Hard}

func (l Level) String() string { return [...]string{"easy", "medium", "hard"}[l] }

// ParseLevel finds a level by name, in any letter case.
func ParseLevel(name string) (Level, bool) {
	for _, level := range Levels {
		if strings.EqualFold(strings.TrimSpace(name), level.String()) {
			return level, true
		}
	}
	return 0, false
}
