// Package book holds the results of long searches near the standard starts.
package book

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"kalah/ai/packed"
	"kalah/game"
)

// Entry is what is known of one position.
type Entry struct {
	Pits  []int // equally good; more than one only if exact
	Gain  int   // of the seeds in play, for the mover
	Exact bool  // the gain is proven, and no move is better
}

// Book maps positions to entries, for one rule. A nil Book is empty.
type Book map[Key]Entry

// Key is a position without its stores and its side to move, on which no entry depends.
type Key struct{ Own, Other packed.Row }

// KeyOf returns a position's key.
func KeyOf(position game.Position) Key {
	own, other := packed.Facing(position)
	return Key{own, other}
}

//go:embed data
var files embed.FS

var embedded = [...]func() Book{
	game.Standard:     sync.OnceValue(func() Book { return mustLoad(game.Standard) }),
	game.EmptyCapture: sync.OnceValue(func() Book { return mustLoad(game.EmptyCapture) }),
}

// For returns the embedded book for a rule.
func For(rule game.Rule) Book { return embedded[rule]() }

// FileName names a rule's file in the data folder.
func FileName(rule game.Rule) string { return rule.String() + ".txt" }

func mustLoad(rule game.Rule) Book {
	text, err := files.ReadFile("data/" + FileName(rule))
	var book Book
	if err == nil {
		book, err = Decode(string(text), rule)
	}
	if err != nil {
		panic(fmt.Sprintf("the embedded book does not fit this build: %v", err))
	}
	return book
}

// A file is this header, then a line for each entry: the position with empty
// stores and south to move, the pits, the gain, and whether that is exact.
const (
	header     = "kalah book rule=%s columns=position,pits,gain,exact\n"
	lineFormat = "%s %s %d %t\n"
)

// Encode writes the book as text, the positions with the most seeds first.
func (b Book) Encode(w io.Writer, rule game.Rule) error {
	text := fmt.Appendf(nil, header, rule)
	keys := slices.SortedFunc(maps.Keys(b), func(x, y Key) int {
		return cmp.Or((y.Own+y.Other).Total()-(x.Own+x.Other).Total(), cmp.Compare(x.Own, y.Own), cmp.Compare(x.Other, y.Other))
	})
	for _, key := range keys {
		var pits []byte
		for _, pit := range b[key].Pits {
			pits = append(pits, '0'+byte(pit))
		}
		text = fmt.Appendf(text, lineFormat, packed.Position(key.Own, key.Other), pits, b[key].Gain, b[key].Exact)
	}
	_, err := w.Write(text)
	return err
}

// Decode reads what Encode wrote for the same rule.
func Decode(text string, rule game.Rule) (Book, error) {
	lines, ok := strings.CutPrefix(text, fmt.Sprintf(header, rule))
	if !ok {
		return nil, fmt.Errorf("its header is not that of the %s rule", rule)
	}
	book := Book{}
	for line := range strings.Lines(lines) {
		var (
			entry       Entry
			board, pits string
		)
		if _, err := fmt.Sscanf(line, lineFormat, &board, &pits, &entry.Gain, &entry.Exact); err != nil {
			return nil, fmt.Errorf("%q: %w", line, err)
		}
		position, err := game.ParsePosition(board)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", line, err)
		}
		for _, digit := range pits {
			entry.Pits = append(entry.Pits, int(digit-'0'))
		}
		book[KeyOf(position)] = entry
	}
	return book, nil
}
