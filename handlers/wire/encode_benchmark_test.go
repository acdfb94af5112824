package wire

import (
	"bytes"
	"testing"

	"kalah/game"
)

// BenchmarkAnswer builds and writes the answers that cost the most.
func BenchmarkAnswer(b *testing.B) {
	for name, setup := range map[string]game.Setup{
		"6x4": game.UsualSetup, "12x12 Avalanche": {Pits: 12, SeedsPerPit: 12, Rule: game.Avalanche},
	} {
		start := setup.Start(0, game.South)
		var moves []game.Move
		for p := start; !p.Over(); p = moves[len(moves)-1].After {
			moves = append(moves, p.Play(p.LegalMoves()[0], setup.Rule))
		}
		b.Run("every step of a whole "+name+" game", func(b *testing.B) {
			var out bytes.Buffer
			for b.Loop() {
				out.Reset()
				if err := Encode(&out, new(NewReplay(start, setup.Rule, moves))); err != nil {
					b.Fatal(err)
				}
			}
			b.SetBytes(int64(out.Len()))
		})
	}
}
