package game

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const examplePosition = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"

// String writes south's pits and store, north's pits and store, and the side to move.
func (p Position) String() string {
	text := make([]byte, 0, 128)
	for _, side := range Sides {
		for _, seeds := range p.Rows[side][:p.Pits] {
			text = append(strconv.AppendInt(text, int64(seeds), 10), ',')
		}
		text = append(strconv.AppendInt(text, int64(p.Stores[side]), 10), '/')
	}
	return string(append(text, p.Turn.String()[0]))
}

// PositionError says what is wrong with a position's text, in words for whoever typed it.
type PositionError struct {
	Fault string
	// At is the count that is wrong or, with pit 0, the row. It is nil if the fault lies in neither.
	At *Place
}

func (e *PositionError) Error() string { return e.Fault }

func positionFault(at *Place, format string, args ...any) error {
	return &PositionError{fmt.Sprintf(format, args...), at}
}

var (
	// A closing bracket followed by an opening one parts the rows as well as a slash does.
	betweenRows = regexp.MustCompile(`[/|;]|[\])}] ?,? ?[\[({]`)
	// The side to move is a last word, after a digit or a bracket.
	endsInSide    = regexp.MustCompile(`^(.*[\d\])}>]) ?[/|;, ]? ?([^\d\s/|;,\])}>]+)$`)
	betweenCounts = regexp.MustCompile(` ?, ?| `)
)

// ParsePosition reads the text that String writes, and the ways in which people
// write it: see docs/api.md. A position with an empty row comes back swept. It
// fails with a *PositionError.
func ParsePosition(text string) (Position, error) {
	text = strings.Trim(strings.Join(strings.FieldsFunc(strings.ToLower(text), isBlank), " "), "\"'`")
	turn := "south"
	if parts := endsInSide.FindStringSubmatch(text); parts != nil {
		text, turn = parts[1], parts[2]
	}
	rows, err := splitRows(strings.TrimRight(text, " /|;"))
	if err != nil {
		return Position{}, err
	}
	p, err := parseRows(rows)
	if err != nil {
		return Position{}, err
	}
	for _, p.Turn = range Sides {
		if turn == p.Turn.String() || turn == p.Turn.String()[:1] {
			return p.swept(), nil
		}
	}
	return Position{}, positionFault(nil, "the side to move is %.20q; write s or n", turn)
}

// isBlank takes in the invisible characters that come along with pasted text.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// splitRows returns the words for each side's pits and store.
func splitRows(text string) (rows [2][]string, _ error) {
	counts := func(list string) []string { return betweenCounts.Split(strings.Trim(list, " []{}()<>"), -1) }
	if strings.HasPrefix(text, "<") && !betweenRows.MatchString(text) {
		return splitProtocolBoard(counts(text))
	}
	parts := betweenRows.Split(text, -1)
	if len(parts) == len(rows) {
		return [2][]string{counts(parts[South]), counts(parts[North])}, nil
	}
	if all := counts(text); len(parts) == 1 && len(all) >= 4 && len(all)%2 == 0 {
		if usual, err := parseRows([2][]string{all[:len(all)/2], all[len(all)/2:]}); err == nil {
			return rows, positionFault(nil, "a list of %d numbers is ambiguous, as programs put the stores in different places; "+
				"if it is south's pits and store and then north's, write %s", len(all), usual)
		}
	}
	return rows, positionFault(nil, "a position is south's row, north's row and the side to move, as in "+examplePosition)
}

// splitProtocolBoard reads the Kalah Game Protocol's order: the number of pits,
// both stores, south's pits, north's pits.
func splitProtocolBoard(words []string) (rows [2][]string, _ error) {
	pits, err := strconv.ParseUint(words[0], 10, 8)
	if err != nil || len(words) != 3+2*int(pits) {
		return rows, positionFault(nil, "a board between < and > is the number of pits, both stores, south's pits and north's pits, "+
			"but this one has %d numbers and starts with %.20q", len(words), words[0])
	}
	for _, side := range Sides {
		rows[side] = slices.Concat(words[3+int(side)*int(pits):][:pits], words[1+side:][:1])
	}
	return rows, nil
}

func parseRows(rows [2][]string) (Position, error) {
	p, total := Position{Pits: len(rows[South]) - 1}, 0
	for _, side := range Sides {
		words := rows[side]
		if len(words) < 2 || len(words) > MaxPits+1 {
			return p, positionFault(&Place{side, 0}, "%s needs 2 to %d numbers (1 to %d pits, then the store) but has %d",
				side, MaxPits+1, MaxPits, len(words))
		}
		for i, word := range words {
			seeds, err := strconv.ParseUint(word, 10, 16)
			if err != nil || seeds > MaxSeeds {
				return p, positionFault(&Place{side, i + 1}, "%s has %.20q where a number of seeds from 0 to %d belongs", side, word, MaxSeeds)
			}
			if total += int(seeds); i == len(words)-1 {
				p.Stores[side] = int(seeds)
			} else {
				p.Rows[side][i] = int16(seeds)
			}
		}
	}
	switch south, north := len(rows[South]), len(rows[North]); {
	case south != north:
		shorter := North
		if south < north {
			shorter = South
		}
		return p, positionFault(&Place{shorter, 0}, "south has %d numbers and north has %d, but both need the same pits and then a store", south, north)
	case total > MaxSeeds:
		return p, positionFault(nil, "the position has %d seeds; the most is %d", total, MaxSeeds)
	}
	return p, nil
}
