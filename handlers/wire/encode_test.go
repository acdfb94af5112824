package wire

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"kalah/game"
)

// randomGame plays some way into a game of any kind.
func randomGame(t *testing.T, dice *rand.Rand) game.Game {
	now := game.Moment{Wall: time.UnixMilli(dice.Int64N(1 << 42)).UTC()}
	names := []string{"", "Ada", `"<b>\n</b>" 🌰`} // the first is an erased player's
	south, north := game.Player{ID: game.ID{1}, Name: names[dice.IntN(3)]}, game.Player{ID: game.ID{2}, Name: names[dice.IntN(3)]}
	settings := game.Settings{
		Opponent: game.Opponents[dice.IntN(3)], Level: game.Levels[dice.IntN(3)], Rule: game.Rules[dice.IntN(2)],
		Start: game.Start(game.UsualPits, 3+dice.IntN(4), game.South), MoveTime: time.Duration(dice.IntN(2)) * time.Minute,
	}
	g, err := game.New(game.ID{3}, settings, south, game.ID{4}, now)
	if err != nil {
		t.Fatal(err)
	}
	if dice.IntN(2) == 0 {
		_ = g.Join(north, g.Invite, now) // only a remote game can be joined
	}
	var pits []byte
	for p := g.Start; !p.Over() && dice.IntN(40) > 0; {
		pit := p.LegalMoves()[dice.IntN(len(p.LegalMoves()))]
		pits, p = append(pits, byte(pit)), p.Play(pit, g.Rule).After
	}
	if err := g.Restore(pits); err != nil {
		t.Fatal(err)
	}
	g.Assisted = dice.IntN(2) == 0
	return g
}

func TestGamesAreWrittenAsTheirTagsSay(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		games := []game.Game{randomGame(t, dice), randomGame(t, dice)}
		view := View{Caller: game.ID{byte(dice.IntN(3))}}
		outcome := NewOutcome(&games[0], dice.IntN(40), view)
		list := NewGameList(games[:dice.IntN(3)], view.Caller, view)
		for _, shape := range []any{&outcome.Game, &outcome, &list} {
			var got bytes.Buffer
			want, err := json.Marshal(shape)
			if err != nil || Encode(&got, shape) != nil || got.String() != string(want) {
				t.Fatalf("%v\n got %s\nwant %s", err, &got, want)
			}
		}
	}
}
