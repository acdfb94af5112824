package game_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"kalah/game"
)

// walk plays, resigns and undoes at random, and shows each accepted change.
func walk(t *testing.T, seed uint64, visit func(action string, before, after game.Game)) {
	t.Helper()
	dice, ada := rand.New(rand.NewPCG(seed, 0)), game.Player{ID: game.ID{1}, Name: "Ada"}
	anyPit := func(p game.Position) int { return p.LegalMoves()[dice.IntN(len(p.LegalMoves()))] }
	g, err := game.New(game.ID{2}, game.Settings{
		Opponent: game.Opponents[dice.IntN(2)], Rule: game.Rules[dice.IntN(2)], Start: game.Start(game.UsualPits, 3+dice.IntN(4), game.Sides[dice.IntN(2)]),
	}, ada, game.ID{}, game.Moment{})

	for range 150 {
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		before := g
		var action string
		switch roll := dice.IntN(20); {
		case g.Status() == game.Finished || roll < 3 && g.CanUndo():
			action, err = "undo", g.Undo(game.Moment{})
		case roll == 3:
			action, err = "resign", g.Resign(ada.ID, game.Moment{})
		case g.ComputerToMove():
			var pits []int
			for p := g.Position(); !p.Over() && p.Turn == game.ComputerSide; p = p.Play(pits[len(pits)-1], g.Rule).After {
				pits = append(pits, anyPit(p))
			}
			action, err = "reply", g.PlayComputerTurn(pits, game.Moment{})
		default:
			action, err = "move", g.Play(ada.ID, anyPit(g.Position()), game.Moment{})
		}
		visit(action, before, g)
	}
}

func TestUndoRestoresTheGameAsItWasBeforeTheCallersLastAction(t *testing.T) {
	reopened := 0
	for seed := range uint64(200) {
		var earlier []game.Game
		walk(t, seed, func(action string, before, after game.Game) {
			switch action {
			case "move", "resign":
				earlier = append(earlier, before)
			case "undo":
				want := earlier[len(earlier)-1]
				earlier = earlier[:len(earlier)-1]
				if after.Position() != want.Position() || after.Status() != game.Playing || !after.Assisted ||
					len(after.History()) != len(want.History()) || after.SharedHistory(want.History()) != len(want.History()) {
					t.Fatalf("seed %d: undo gave %+v, want %+v", seed, after, want)
				}
				if before.Position().Over() {
					reopened++
				}
			}
			if after.CanUndo() != (len(earlier) > 0) || after.Version <= before.Version {
				t.Fatalf("seed %d: %s led from %+v to %+v", seed, action, before, after)
			}
		})
	}
	if reopened == 0 {
		t.Error("no game was played out and then reopened")
	}
}

func TestEverySnapshotKeepsAHistoryThatLeadsToItsBoard(t *testing.T) {
	for seed := range uint64(50) {
		var snapshots []game.Game
		walk(t, seed, func(_ string, _, after game.Game) { snapshots = append(snapshots, after) })
		for _, g := range snapshots {
			var pits []byte
			for _, ply := range g.History() {
				pits = append(pits, ply.Pit)
			}
			restored := g
			if err := restored.Restore(pits); err != nil || restored.Position() != g.Position() || restored.SharedHistory(g.History()) != len(pits) {
				t.Fatalf("seed %d: %+v was restored as %+v: %v", seed, g, restored, err)
			}
		}
	}
}

func TestTallyCountsOnlyOwnedCommonGamesAgainstTheComputer(t *testing.T) {
	ada := game.Player{ID: game.ID{1}}
	for name, c := range map[string]struct {
		options game.Options
		creator game.Player
		counted bool
	}{
		"the usual game": {game.Options{}, ada, true},
		"3 seeds":        {game.Options{SeedsPerPit: 3, Level: new(game.Strong)}, ada, true},
		"6 seeds":        {game.Options{SeedsPerPit: 6, Rule: game.EmptyCapture, Deal: new(game.RandomDeal)}, ada, true},
		"2 seeds":        {game.Options{SeedsPerPit: 2}, ada, false},
		"7 seeds":        {game.Options{SeedsPerPit: 7}, ada, false},
		"7 pits":         {game.Options{Pits: 7}, ada, false},
		"Avalanche":      {game.Options{Rule: game.Avalanche}, ada, false},
		"a set position": {game.Options{Position: new(game.Start(6, 4, game.South))}, ada, false},
		"a local game":   {game.Options{Opponent: game.Local}, ada, false},
		"no token":       {game.Options{}, game.Player{}, false},
	} {
		settings, err := c.options.Settings()
		g, errNew := game.New(game.ID{2}, settings, c.creator, game.ID{}, game.Moment{})
		if err := errors.Join(err, errNew, g.Resign(c.creator.ID, game.Moment{})); err != nil {
			t.Fatal(name, err)
		}
		var want game.Records
		if c.counted {
			want[g.Level].Losses = 1
		}
		if g.Counted() != c.counted || g.Tally() != want {
			t.Errorf("%s: counted is %v, with the tally %v", name, g.Counted(), g.Tally())
		}
	}
}

func TestTallyFollowsTheResult(t *testing.T) {
	seen := map[game.Record]bool{}
	for seed := range uint64(300) {
		walk(t, seed, func(_ string, _, g game.Game) {
			if !g.Counted() || !g.Position().Over() {
				return
			}
			g.Assisted = seed%2 == 0
			lead, want := g.Position().Lead(game.South), game.Record{Draws: 1}
			if lead < 0 {
				want = game.Record{Losses: 1}
			} else if lead > 0 {
				want = game.Record{Wins: 1}
			}
			if lead > 0 && !g.Assisted {
				want.UnassistedWins = 1
			}
			if seen[want] = true; g.Tally()[g.Level] != want {
				t.Fatalf("seed %d: a lead of %d gives %v", seed, lead, g.Tally())
			}
		})
	}
	if len(seen) != 4 {
		t.Errorf("only these results came up: %v", seen)
	}
}

func TestTheComputerMustPlayExactlyItsTurn(t *testing.T) {
	for _, pits := range [][]int{nil, {3}, {3, 3}, {1, 1}, {7}} {
		g, err := game.New(game.ID{2}, game.Settings{Start: game.Start(game.UsualPits, 4, game.North)}, game.Player{}, game.ID{}, game.Moment{})
		if err != nil || g.PlayComputerTurn(pits, game.Moment{}) == nil {
			t.Errorf("the turn %v was accepted", pits)
		}
	}
}

func TestASeedTossesTheCoinAsItAlwaysHas(t *testing.T) {
	for want, seeds := range map[game.Side][]int64{game.South: {0, 6, 7, 8, 9, 1 << 62}, game.North: {-7, 1, 2, 3, 4, 5}} {
		for _, seed := range seeds {
			settings, err := game.Options{First: game.RandomFirst, Seed: &seed}.Settings()
			if err != nil || settings.Start != game.Start(6, 4, want) || settings.Level != game.Medium {
				t.Errorf("the seed %d gives %+v: %v", seed, settings, err)
			}
		}
	}
}
