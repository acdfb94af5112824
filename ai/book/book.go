// Package book holds proofs of positions near the standard starts.
package book

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"kalah/ai/packed"
	"kalah/game"
)

// Entry is what is proven of one position.
type Entry struct {
	Pits []int // some or all of the best moves
	Gain int   // of the seeds in play, for the mover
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

// Put records a position's best moves and its score.
func (b Book) Put(position game.Position, pits []int, score int) {
	b[KeyOf(position)] = Entry{pits, (score - position.Score(0)) / 2}
}

// Score returns a position's score, if the book has it.
func (b Book) Score(position game.Position) (score int, ok bool) {
	entry, ok := b[KeyOf(position)]
	return position.Score(entry.Gain), ok
}

//go:embed data
var files embed.FS

var embedded = func() (books [len(game.Rules)]func() Book) {
	for _, rule := range game.Rules {
		books[rule] = sync.OnceValue(func() Book { return mustLoad(rule) })
	}
	return books
}()

// For returns the embedded book for a rule.
func For(rule game.Rule) Book { return embedded[rule]() }

// FileName names a rule's file in the data folder.
func FileName(rule game.Rule) string { return fmt.Sprintf("%dpits-%s.txt", packed.Pits, rule) }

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
// stores and south to move, the pits, and the gain.
const (
	header     = "kalah book pits=%d rule=%s columns=position,pits,gain\n"
	lineFormat = "%s %s %d\n"
)

// Encode writes the book as text, the positions with the most seeds first.
func (b Book) Encode(rule game.Rule) []byte {
	text := fmt.Appendf(nil, header, packed.Pits, rule)
	keys := slices.SortedFunc(maps.Keys(b), func(x, y Key) int {
		return cmp.Or((y.Own+y.Other).Total()-(x.Own+x.Other).Total(), cmp.Compare(x.Own, y.Own), cmp.Compare(x.Other, y.Other))
	})
	for _, key := range keys {
		var pits []byte
		for _, pit := range b[key].Pits {
			pits = append(pits, '0'+byte(pit))
		}
		text = fmt.Appendf(text, lineFormat, packed.Position(key.Own, key.Other), pits, b[key].Gain)
	}
	return text
}

// Decode reads what Encode wrote for the same rule.
func Decode(text string, rule game.Rule) (Book, error) {
	lines, ok := strings.CutPrefix(text, fmt.Sprintf(header, packed.Pits, rule))
	if !ok {
		return nil, fmt.Errorf("its header is not that of the %s rule", rule)
	}
	book := Book{}
	for line := range strings.Lines(lines) {
		var (
			entry       Entry
			board, pits string
		)
		if _, err := fmt.Sscanf(line, lineFormat, &board, &pits, &entry.Gain); err != nil {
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
