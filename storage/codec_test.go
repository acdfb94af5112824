package storage

import (
	"testing"

	"kalah/game"
)

func FuzzDecodeGame(f *testing.F) {
	s := openFixture(f, "format-1")
	for _, g := range s.list(s.holder("Ada")) {
		value, err := unseal(encodeGame(&g))
		must(f, err)
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		// The checksum is added here, or the fuzzer would get no further than that.
		g, err := decodeGame(seal(value[:len(value):len(value)]))
		if err != nil {
			fails(t, "decoding", err, errDamaged)
			return
		}
		again, err := decodeGame(encodeGame(&g))
		must(t, err)
		if g.Position() != again.Position() || string(encodeGame(&g)) != string(encodeGame(&again)) {
			t.Errorf("%+v came back as %+v", g, again)
		}

		// Whatever is accepted must be safe to show and to play on.
		for _, move := range g.Moves(0) {
			move.Steps()
		}
		if _, err := game.ParsePosition(g.Position().String()); err != nil {
			t.Error(err)
		}
		g.Tally()
		if g.CanUndo() {
			must(t, g.Undo(game.Moment{}))
		}
	})
}

func TestEveryFlippedBitOrCutIsNoticed(t *testing.T) {
	s := openNew(t)
	value := encodeGame(s.unsaved(game.Player{ID: s.NewID()}, local))
	for bit := range 8 * len(value) {
		value[bit/8] ^= 1 << (bit % 8)
		_, err := decodeGame(value)
		fails(t, "a flipped bit", err, errDamaged)
		value[bit/8] ^= 1 << (bit % 8)
		_, err = decodeGame(value[:bit/8])
		fails(t, "a cut", err, errDamaged)
	}
}
