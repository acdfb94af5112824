package value

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"kalah/game"
	"kalah/game/gametest"
)

func TestBestCaptureAgreesWithTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		p, want := gametest.Position(random, 1+i%game.MaxPits, 60), 0
		for _, pit := range p.LegalMoves() {
			want = max(want, p.Play(pit, game.EmptyCapture).Captured)
		}
		if got := bestCapture(p.Rows[p.Turn][:p.Pits], p.Rows[p.Turn.Other()][:p.Pits]); got != want {
			t.Fatalf("%s: got %d, want %d", p, got, want)
		}
	}
}

func TestTheEmbeddedWeightsAreWhatEncodeWrites(t *testing.T) {
	for _, rule := range game.Rules {
		var encoded bytes.Buffer
		file, _ := weightFiles.ReadFile("weights/" + FileName(rule))
		if err := For(rule).Encode(&encoded); err != nil || !bytes.Equal(encoded.Bytes(), file) {
			t.Errorf("%s: %v", rule, err)
		}
	}
}

// Two networks that look one move ahead play each other on a board with nine pits.
func TestTrainingMakesANetworkStronger(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: trains for a second")
	}
	const rounds, games = 4, 100
	random, rules := rand.New(rand.NewPCG(3, 4)), []game.Rule{game.Standard}
	trained := NewTrainer(NewNetwork(random), rules, random)
	for round := range rounds {
		trained.Round(float64(round) / rounds)
	}
	players, wins := [2]*Trainer{trained, NewTrainer(NewNetwork(random), rules, random)}, 0
	for i := range games {
		p := game.Setup{Pits: 9, SeedsPerPit: 4, Deal: game.RandomDeal}.Start(int64(i/2), game.Sides[i%2])
		for !p.Over() {
			pit, _ := players[p.Turn].bestMove(&p, game.Standard)
			p.Sow(pit, game.Standard)
		}
		if p.Lead(game.South) > 0 {
			wins++
		}
	}
	if wins < games*3/4 {
		t.Errorf("the trained network won %d of %d", wins, games)
	}
}
