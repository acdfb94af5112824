package game

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const examplePosition = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"

// String writes south's pits and store, north's pits and store, and the side to move.
func (p Position) String() string {
	text := make([]byte, 0, 48)
	for _, side := range Sides {
		for _, seeds := range p.Rows[side].Pits() {
			text = append(strconv.AppendInt(text, int64(seeds), 10), ',')
		}
		text = append(strconv.AppendInt(text, int64(p.Stores[side]), 10), '/')
	}
	return string(append(text, p.Turn.String()[0]))
}

// ParsePosition reads the text that String writes. Spaces and letter case do
// not matter, and a position with an empty row comes back swept. Errors are
// worded for whoever typed the text.
func ParsePosition(text string) (Position, error) {
	parts := strings.Split(strings.ToLower(text), "/")
	if len(parts) != 3 {
		return Position{}, errors.New("a position is south's row, north's row and the side to move, as in " + examplePosition)
	}

	var p Position
	total := 0
	for _, side := range Sides {
		counts, err := parseCounts(parts[side], side)
		if err != nil {
			return Position{}, err
		}
		for _, seeds := range counts {
			total += seeds
		}
		p.Rows[side], p.Stores[side] = NewRow([Pits]int(counts[:Pits])), counts[Pits]
	}
	if total > MaxSeeds {
		return Position{}, fmt.Errorf("the position has %d seeds; the most is %d", total, MaxSeeds)
	}

	switch turn := strings.TrimSpace(parts[2]); turn {
	case "s", "south":
		p.Turn = South
	case "n", "north":
		p.Turn = North
	default:
		return Position{}, fmt.Errorf("the side to move is %.20q; write s or n", turn)
	}
	return p.swept(), nil
}

// parseCounts reads one side's pits and store.
func parseCounts(text string, side Side) (counts [Store]int, err error) {
	fields := strings.Split(text, ",")
	if len(fields) != len(counts) {
		return counts, fmt.Errorf("%s needs 7 numbers between commas (six pits, then the store) but has %d", side, len(fields))
	}
	for i, field := range fields {
		field = strings.TrimSpace(field)
		seeds, err := strconv.ParseUint(field, 10, 16)
		if err != nil {
			return counts, fmt.Errorf("%s has %.20q where a number of seeds from 0 to %d belongs", side, field, MaxSeeds)
		}
		counts[i] = int(seeds)
	}
	return counts, nil
}
