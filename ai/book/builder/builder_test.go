package builder

import (
	"errors"
	"reflect"
	"testing"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/ai/suite"
	"kalah/game"
)

func TestAnInterruptedBookIsFinishedWithoutProvingAnythingTwice(t *testing.T) {
	engine, err := ai.New(ai.Config{Threads: 1, HashMB: 1, NoBook: true})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	start, interrupted, added := suite.Cases(game.Standard, suite.Start)[0], errors.New("interrupted"), 0
	b := Builder{Book: book.Book{}, Prover: engine, Player: engine, Added: func(game.Position, game.Analysis) error {
		added++
		return interrupted
	}}
	if err := b.Add(t.Context(), 1); !errors.Is(err, interrupted) {
		t.Fatalf("the first run ended with %v", err)
	}

	saved := b.Book
	if b.Book, err = book.Decode(string(saved.Encode(b.Rule)), b.Rule); err != nil || !reflect.DeepEqual(b.Book, saved) {
		t.Fatalf("%v was read back as %v: %v", saved, b.Book, err)
	}
	if err := b.Add(t.Context(), 1); err != nil || added != 1 {
		t.Fatalf("the second run ended with %v, after %d proofs in all", err, added)
	}
	if score, ok := b.Book.Score(start.Position); !ok || score != start.Best {
		t.Errorf("the start is worth %d, not %d", start.Best, score)
	}
}
