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
	pits := 1 + dice.IntN(game.MaxPits)
	names := []string{"", "Ada", `"<b>\n</b>" 🌰`} // the first is an erased player's
	south, north := game.Player{ID: game.ID{1}, Name: names[dice.IntN(3)]}, game.Player{ID: game.ID{2}, Name: names[dice.IntN(3)]}
	settings := game.Settings{
		Opponent: game.Opponents[dice.IntN(3)], Level: game.Levels[dice.IntN(3)], Rule: game.Rules[dice.IntN(3)],
		Start: game.Start(pits, 3+dice.IntN(4), game.South), MoveTime: time.Duration(dice.IntN(2)) * time.Minute,
	}
	g, err := game.New(game.ID{3}, settings, south, game.ID{4}, now)
	if err != nil {
		t.Fatal(err)
	}
	if dice.IntN(2) == 0 {
		_ = g.Join(north, g.Invite, now) // only a remote game can be joined
	}
	var played []byte
	for p := g.Start; !p.Over() && dice.IntN(40) > 0; {
		pit := p.LegalMoves()[dice.IntN(len(p.LegalMoves()))]
		played, p = append(played, byte(pit)), p.Play(pit, g.Rule).After
	}
	if err := g.Restore(played); err != nil {
		t.Fatal(err)
	}
	g.Assisted = dice.IntN(2) == 0
	return g
}

func TestGamesAreWrittenAsTheirTagsSay(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		games := []game.Game{randomGame(t, dice), randomGame(t, dice)}
		view := View{Caller: game.ID{byte(dice.IntN(3))}}
		outcome := NewOutcome(&games[0], dice.IntN(40), view)
		list := NewGameList(games[:dice.IntN(3)], view.Caller, view)
		replay := NewReplay(games[1].Start, games[1].Rule, games[1].Moves(0))
		room := NewRoom(&game.RoomView{Room: game.Room{Name: games[0].Names[0]}, Games: games, Standings: make([]game.Member, dice.IntN(3))}, view.Caller)
		for _, shape := range []any{&outcome.Game, &outcome, &list, &replay, &room, &Pairing{}, &Pairing{&outcome.Game}} {
			var got bytes.Buffer
			want, err := json.Marshal(shape)
			if err != nil || Encode(&got, shape) != nil || got.String() != string(want) {
				t.Fatalf("%v\n got %s\nwant %s", err, &got, want)
			}
		}
	}
}
