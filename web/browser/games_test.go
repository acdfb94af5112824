package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestWholeGameByMouse(t *testing.T) {
	p := newSite(t).visit(desktop, "")
	p.see(".status h2", "Your turn")
	p.seeBoard("4,4,4,4,4,4,0/4,4,4,4,4,4,0/s")
	game := p.playOut(p.move)

	p.press("[name=games]")
	p.see(".past-games ul", "Replay")
	want := map[string]string{"south": "1 0 0 1", "north": "0 1 0 0", "draw": "0 0 1 0"}[game.Result.Winner]
	p.see(".records", "Medium")
	if got := strings.Join(p.texts(".records tr:nth-child(4) td"), " "); got != want {
		t.Errorf("after %+v the record against Medium is %q, want %q", game.Result, got, want)
	}
	p.press(".past-games [data-close]", "[name=rematch]")
	p.seeBoard(game.Start)

	foreign := evaluate[[]string](p, `performance.getEntriesByType("resource").map(({name}) => name).filter((url) => !url.startsWith(location.origin))`)
	if len(foreign) > 0 {
		t.Errorf("the page asked other sites for %q", foreign)
	}
}

func TestWholeGameByTouchWithRememberedChoices(t *testing.T) {
	p := newSite(t).visit(smallPhone, "")
	game := p.newGame(choice("level", "easy"), choice("seedsPerPit", "3"), choice("first", "north"), "summary", choice("rule", "emptyCapture"))
	if game.Level != "easy" || !game.EmptyCapture || game.Start != "3,3,3,3,3,3,0/3,3,3,3,3,3,0/n" {
		t.Fatalf("the dialog started %+v", game)
	}
	p.playOut(p.move)

	p.open("")
	next := p.settle(0)
	if next.ID == game.ID || next.Level != game.Level || !next.EmptyCapture || next.Start != game.Start {
		t.Errorf("the next visit started %+v", next)
	}
}

func TestWholeGameByKeyboardOnOneDevice(t *testing.T) {
	p := newSite(t).visit(desktop, "")
	p.keys("n")
	p.see("dialog", "New game")
	// From the Start button, round by More and three groups to the opponents.
	p.backTab(5)
	p.keys(kb.ArrowRight + kb.ArrowRight + "\t" + kb.ArrowLeft + kb.Enter)
	p.see(".status h2", "Player 1’s turn")
	p.seeNo("dialog")
	p.seeBoard("3,3,3,3,3,3,0/3,3,3,3,3,3,0/s")

	game := p.moveByKey(p.settle(0))
	p.keys("u")
	p.seeBoard(game.Start)
	game = p.playOut(p.moveByKey)

	// The log keeps only its latest lines, so the last moves stand for all.
	told := slices.DeleteFunc(p.texts(".announcements p"), func(line string) bool { return !strings.Contains(line, " played ") })
	if len(told) < 5 {
		t.Fatalf("the moves announced are %q", told)
	}
	for i, ply := range game.History[len(game.History)-5:] {
		want := fmt.Sprintf("%s played pit %d", map[string]string{"south": "Player 1", "north": "Player 2"}[ply.Side], ply.Pit)
		if line := told[len(told)-5+i]; !strings.HasPrefix(line, want) {
			t.Errorf("announced %q, want %q once: %q", line, want, told)
		}
	}
}

func TestUndoResignAndResume(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "")
	first := p.move(p.settle(0))
	second := p.move(first)
	p.press("[name=undo]")
	p.see(".status p", "Move taken back")
	p.seeBoard(first.Position)
	address := p.address()

	p.newGame()
	p.press("[name=games]", ".past-games ul a")
	p.seeBoard(first.Position)
	p.open("")
	if p.address() != address {
		t.Errorf("a new visit opened %s, want the unfinished %s", p.address(), address)
	}

	stranger := s.visit(desktop, address)
	stranger.see(".watching", "You are watching")
	stranger.seeNo("[name=undo], [name=hint], [name=resign]")
	stranger.press(hole("south", first.LegalMoves[0]))

	p.press("[name=resign]", "[name=yes]")
	p.see(".status p", "You resigned")
	stranger.see(".status h2", "Computer wins")
	if game := p.settle(second.Version + 2); len(game.History) != len(first.History) {
		t.Errorf("a stranger's click changed the game: %+v", game.History)
	}
	p.press("[name=undo]")
	p.see(".status h2", "Your turn")
}

func TestPitsThatCannotBePlayedSayWhy(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.localGame("0,1,1,1,1,1,0/1,1,1,1,1,1,0/s"))
	p.press(hole("south", 1))
	p.see(".status p", "That pit is empty")
	p.press(hole("north", 1))
	p.see(".status p", "Choose a pit in the bottom row")
}

func TestSettingsLastAndErasingForgets(t *testing.T) {
	p := newSite(t).visit(phone, "")
	played := p.move(p.settle(0))
	p.menu("settings")
	p.press(choice("theme", "dark"))
	p.write("[name=name]", " Ada ")
	p.press(".rename button")
	p.see(".rename p", "Name saved")
	p.reload()
	if scheme := evaluate[string](p, "getComputedStyle(document.body).colorScheme"); scheme != "dark" {
		t.Errorf("after a reload the theme is %q, want dark", scheme)
	}
	if name := p.game().Players.South.Name; name != "Ada" {
		t.Errorf("the player is called %q, want Ada", name)
	}

	p.networkFails.Store(true) // the stream is refused once its token is revoked
	p.menu("settings")
	p.press("[name=erase]", "[name=yes]")
	p.seeNotice("were erased")
	p.seeBoard(played.Start)
	p.press("[name=games]")
	p.see(".past-games .none", "appear here")
}
