package browser

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"kalah/handlers/wire"
)

// doubleTap is a little over the time in which the client takes a press for a repeat of the one before.
const doubleTap = 550 * time.Millisecond

// drawing is the board as probe.js reads it from the screen.
type drawing struct {
	Busy    bool   `json:"busy"`
	Version int64  `json:"version"`
	Numbers string `json:"numbers"` // what the counts say, as a position without its turn
	Seeds   string `json:"seeds"`   // the same, from the seeds that lie in each bowl
}

func hole(side string, pit int) string {
	return fmt.Sprintf(".hole[data-side=%s][data-pit='%d']", side, pit)
}

// game returns the server's copy of the game that the tab is on.
func (p *tab) game() wire.Game {
	p.t.Helper()
	id := strings.Split(p.address(), "/")[2]
	return call[wire.Game](p.site, http.MethodGet, "/games/"+id, "")
}

func (d drawing) differsFrom(position string) error {
	if want := position[:strings.LastIndex(position, "/")]; d.Busy || d.Numbers != want || d.Seeds != want {
		return fmt.Errorf("the page shows %+v, want %s", d, want)
	}
	return nil
}

// seeBoard waits until the board is at rest in a position.
func (p *tab) seeBoard(position string) {
	p.t.Helper()
	eventually(p.t, func() error { return probe[drawing](p, "board").differsFrom(position) })
}

// settle waits until the computer has moved and the page has drawn the server's
// game, with at least the given version, and returns that game.
func (p *tab) settle(version int64) (game wire.Game) {
	p.t.Helper()
	eventually(p.t, func() error {
		game = p.game()
		drawn := probe[drawing](p, "board")
		thinking := game.Opponent == "computer" && game.Turn == "north"
		if thinking || game.Version < version || drawn.Version != game.Version {
			return fmt.Errorf("want version %d or later: the server has %d (%s), the page %+v", version, game.Version, game.Position, drawn)
		}
		return drawn.differsFrom(game.Position)
	})
	return game
}

// pick chooses a legal pit. It takes the one pressed last only if it must, and then not as a double tap.
func (p *tab) pick(game wire.Game) int {
	pits := slices.DeleteFunc(slices.Clone(game.LegalMoves), func(pit int) bool { return hole(game.Turn, pit) == p.lastPit })
	if len(pits) == 0 {
		pits = game.LegalMoves
		time.Sleep(doubleTap)
	}
	pit := pits[len(pits)-1-len(game.History)%min(2, len(pits))]
	p.lastPit = hole(game.Turn, pit)
	return pit
}

// move plays one move by mouse or touch, and checks the board after any reply.
func (p *tab) move(game wire.Game) wire.Game {
	p.t.Helper()
	p.press(hole(game.Turn, p.pick(game)))
	return p.settle(game.Version + 1)
}

// moveByKey is move with the keyboard.
func (p *tab) moveByKey(game wire.Game) wire.Game {
	p.t.Helper()
	p.keys(strconv.Itoa(p.pick(game)))
	return p.settle(game.Version + 1)
}

// playOut plays the game to its end, and checks that the page gives the result.
func (p *tab) playOut(move func(wire.Game) wire.Game) wire.Game {
	p.t.Helper()
	game := p.settle(0)
	for game.Result == nil {
		game = move(game)
	}
	p.seeResult(game)
	return game
}

func (p *tab) seeResult(game wire.Game) {
	p.t.Helper()
	south, north := game.Board.South.Store, game.Board.North.Store
	if south == north {
		p.see(".status h2", "A draw")
		return
	}
	p.see(".status h2", fmt.Sprintf("%d to %d", max(south, north), min(south, north)))
	p.see(hole(game.Result.Winner, game.Pits+1), "Winner")
}

// newGame starts a game through the dialog, and waits for it.
func (p *tab) newGame(choices ...string) wire.Game {
	p.t.Helper()
	p.press("[name=new]")
	p.press(choices...)
	p.press("[name=start]")
	p.seeNo("dialog")
	return p.settle(0)
}

// setSpeed changes the sowing speed in the settings.
func (p *tab) setSpeed(speed string) {
	p.t.Helper()
	p.menu("settings")
	p.press(choice("speed", speed), ".settings [data-close]")
	p.seeNo("dialog")
}
