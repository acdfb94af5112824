package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kalah/handlers/wire"
)

// goOffline cuts every connection and refuses new ones, until mend is called.
func (s *site) goOffline() (mend func()) {
	mend = s.intercept("", hangUp)
	s.proxy.CloseClientConnections()
	return mend
}

// moveElsewhere plays as the tab's own player, but not through the tab.
func (p *tab) moveElsewhere(pit int) wire.Game {
	p.t.Helper()
	token := evaluate[string](p, `JSON.parse(localStorage.getItem("kalah.players"))[0].token`)
	return friend{p.site, token}.post(p.game().ID, "/moves", fmt.Sprintf(`{"pit": %d}`, pit))
}

func TestWhatIsDoneOfflineIsSentLater(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	start := p.settle(0)

	mend := s.goOffline()
	p.press(hole("south", 1))
	p.see(".trouble", unreachable+". Your move is not confirmed yet")
	p.see(hole("south", 1)+" .tag", "Sending")
	p.see(".status h2", "Sending your move")
	p.inspect("offline")
	mend()
	p.seeNotice("Your move went through")
	if game := p.settle(start.Version + 2); game.History[0].Pit != 1 {
		t.Errorf("want pit 1, got %+v", game.History)
	}

	mend = s.goOffline()
	p.press("[name=undo]")
	p.see(".trouble", "Your undo is not confirmed yet")
	mend()
	p.seeNotice("Your undo went through")
	p.seeBoard(start.Position)

	mend = s.goOffline()
	p.press("[name=resign]", "[name=yes]")
	p.see(".trouble", "Your resignation is not confirmed yet")
	mend()
	p.seeNotice("Your resignation went through")
	p.see(".status p", "You resigned")
	p.seeNo(".trouble")
}

func TestAMoveWhoseAnswerIsLostIsPlayedOnce(t *testing.T) {
	s := newSite(t)
	p := s.newTab(s.chromium, phone, chromedp.WithNewBrowserContext())
	p.networkFails.Store(true)
	p.beforeEachPage("probe.deafen()")
	p.open("")
	start := p.settle(0)
	mend := s.intercept("/moves", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		hangUp(w, r, next)
	})
	p.press(hole("south", 2))
	p.see(".trouble", unreachable)
	p.press(hole("south", 2))
	mend()
	p.seeNotice("Your move went through")
	if game := p.settle(start.Version + 1); game.History[0].Pit != 2 || game.History[1].Side != "north" {
		t.Errorf("want pit 2 once and then the reply, got %+v", game.History)
	}
	if notices := strings.Join(p.notices(), "\n"); strings.Contains(notices, "another tab") {
		t.Errorf("the page blamed another tab: %s", notices)
	}
}

func TestUndoAndResignWaitForTheMoveBeingSent(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	start := p.settle(0)
	_, release := s.hold("/moves")
	p.press(hole("south", 1), "[name=undo]")
	release()
	if game := p.settle(start.Version + 2); len(game.History) != 0 {
		t.Errorf("the undo left %+v", game.History)
	}

	_, release = s.hold("/moves")
	p.press(hole("south", 2), "[name=resign]", "[name=yes]")
	release()
	p.see(".status p", "You resigned")
	if history := p.game().History; len(history) != 1 {
		t.Errorf("want the move and then the resignation, got %+v", history)
	}
}

func TestDoubleTapUndoesOnce(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.create(`{"opponent": "local"}`))
	first := p.move(p.settle(0))
	p.move(first)
	p.drum("[name=undo]", 2, func() { p.seeBoard(first.Position) })
	if game := p.move(p.settle(0)); len(game.History) != 2 {
		t.Errorf("after one undo and a move, the game is %+v", game.History)
	}
}

func TestWhatComesTooLateIsExplainedInAPlayersWords(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	bo := s.newFriend("Bo")
	link := p.invite("Ada")
	_, release := s.hold("/resign")
	p.press("[name=cancel]")
	id := bo.join(link).ID
	release()
	p.seeNotice("Your friend joined before the invitation could be cancelled")
	p.see(".status h2", "Your turn")

	_, release = s.hold("/resign")
	p.press("[name=resign]", "[name=yes]")
	bo.post(id, "/resign", "")
	release()
	p.seeNotice("Your resignation came too late: the game had already ended.")
	p.see(".status h2", "You win")
}

func TestADialogClosesWithItsScreen(t *testing.T) {
	p := newSite(t).visit(phone, "")
	first := p.move(p.settle(0))
	p.newGame()
	p.press("[name=resign]")
	p.see("dialog", "Resign this game?")
	evaluate[chromedp.Void](p, "history.back()")
	p.seeBoard(first.Position)
	p.seeNo("dialog")
}

func TestSettingsInTwoTabs(t *testing.T) {
	first := newSite(t).visit(phone, "")
	second := first.duplicate()
	rename := func(p *tab, name, outcome string) {
		p.write("[name=name]", name)
		p.press(".rename button")
		p.see(".rename p", outcome)
	}
	first.menu("settings")
	second.menu("settings")
	rename(first, " ", "Type a name first")
	rename(first, "Ada", "Name saved")
	rename(second, "Bo", "Name saved")
	rename(first, "Ada", "Name saved")
	eventually(t, func() error {
		if name := first.game().Players.South.Name; name != "Ada" {
			return fmt.Errorf("the name saved last is Ada, but the player is %q", name)
		}
		return nil
	})

	first.press(choice("theme", "dark"))
	second.see("html[data-theme=dark]", "")
	second.press(choice("speed", "slow"))
	// With the modules held back, only what runs before the first paint can set the theme.
	second.site.intercept("/main.js", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "text/javascript")
	})
	run(second, chromedp.Reload())
	second.see("html[data-theme=dark]", "Kalah")
}

func TestAScreenThatCouldNotBeFetchedLoadsOnceTheServerIsBack(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	p.press("[name=resign]", "[name=yes]")
	p.see(".status p", "You resigned")
	mend := s.goOffline()
	evaluate[chromedp.Void](p, `void (location.hash = "#/analysis")`)
	p.see(".trouble", unreachable)
	mend()
	eventually(t, func() error {
		// The page reloads, and no script can run in it meanwhile.
		opened, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`!!document.querySelector("main:not([inert]) .screen")`))
		if err == nil && !opened {
			err = fmt.Errorf("no screen has opened at %s", p.site.origin)
		}
		return err
	})
}
