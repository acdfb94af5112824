package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"kalah/game"
	"kalah/handlers/wire"
)

// playOnceAs gives the tab's player a name and a game with a move in it.
func (p *tab) playOnceAs(name string) wire.Game {
	p.t.Helper()
	p.menu("settings")
	p.write("[name=name]", name)
	p.press(".rename button")
	p.see(".rename p", "Name saved")
	p.press(".settings [data-close]")
	return p.move(p.settle(0))
}

// seePlayer checks whose game is on the screen.
func (p *tab) seePlayer(want *wire.Seat) {
	p.t.Helper()
	p.see("main:not([inert]) .board", "")
	if got := p.settle(0).Players.South; got.ID != want.ID {
		p.t.Fatalf("the browser is %+v, want %+v", got, want)
	}
}

// awaitCookie waits until the browser's cookie brings back this player.
func (p *tab) awaitCookie(want *wire.Seat) {
	p.t.Helper()
	p.await("the recalled player", want.ID, func() []string {
		return []string{evaluate[string](p, `fetch("api/v1/players/recall", {method: "POST"}).then((answer) => answer.text())`)}
	})
}

// clearScriptStorage does what Safari does after a week without a visit, and visits again.
func (p *tab) clearScriptStorage() {
	p.t.Helper()
	run(p, chromedp.Navigate(p.site.proxy.URL+"/healthz")) // a page that will not write it again
	evaluate[chromedp.Void](p, "localStorage.clear()")
	p.open("")
}

func TestAMoveToASecondDevice(t *testing.T) {
	s := newSite(t)
	first, second := s.visit(desktop, ""), s.visit(phone, "")
	adas, bos := first.playOnceAs("<i>Ada</i>"), second.playOnceAs("Bo")
	ada, bo := adas.Players.South, bos.Players.South

	first.menu("settings")
	first.press("[name=link]")
	first.see(".link", "It works once, for ten minutes")
	url := evaluate[string](first, `document.querySelector(".link input").value`)
	first.seeQR(".link", url)
	first.inspect("device-link")
	first.press(".link [data-close]")
	link := strings.TrimPrefix(url, s.proxy.URL+"/")

	otherTab := second.duplicate()
	second.open(link)
	second.see(".problem", "already has a player, Bo")
	second.inspect("second-device")
	evaluate[chromedp.Void](otherTab, "globalThis.stale = true")
	second.press("[name=accept]")
	second.seeNotice("You are now playing as <i>Ada</i>")
	second.seePlayer(ada)
	second.awaitCookie(ada)
	eventually(t, func() error {
		if stale, err := chromedp.Run(otherTab.ctx, chromedp.Evaluate[bool](`"stale" in globalThis`)); stale || err != nil {
			return fmt.Errorf("another tab is still the old player (%w)", err)
		}
		return nil
	})
	otherTab.move(otherTab.settle(0)) // Bo's game can still be played
	run(otherTab, chromedp.Navigate("about:blank"))
	second.open("#/games/" + adas.ID)
	first.seeBoard(second.move(second.settle(0)).Position)

	second.networkFails.Store(true)
	second.open(link)
	second.press("[name=accept]")
	second.see(".problem", "already been used")

	// Erasing Ada on one device revokes her on both, and leaves Bo alone.
	first.networkFails.Store(true)
	second.menu("settings")
	second.press("[name=erase]", "[name=yes]")
	second.seeNotice("were erased")
	first.seeNotice("The server no longer knows your player")
	second.menu("settings")
	second.see("[name=switch]", "Switch to Bo")
	second.inspect("settings-with-two-players")
	second.press("[name=switch]")
	second.seeNotice("You are now playing as Bo")
	second.seePlayer(bo)
}

func TestAnExpiredLinkSaysSo(t *testing.T) {
	s := newSite(t)
	pass := game.Pass{ExpiresAt: time.Now()}
	expired := pass.Redeem(game.Moment{Wall: pass.ExpiresAt})
	p := s.visit(phone, "#/link/2222-2222-2222")
	p.networkFails.Store(true)
	p.press("[name=accept]")
	p.see(".problem", "There is no such link")

	// The server's clock cannot be hurried, so the proxy gives the rule's own refusal.
	p.reload()
	s.intercept("/players", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, fmt.Sprintf(`{"code": %q, "detail": %q}`, game.CodeOf(expired), expired), http.StatusGone)
	})
	p.press("[name=accept]")
	p.see(".problem", "That link has expired")
}

func TestThePlayerSurvivesClearedScriptStorageButNotErasure(t *testing.T) {
	p := newSite(t).visit(phone, "")
	played := p.playOnceAs("Ada")
	ada := played.Players.South
	p.awaitCookie(ada)
	p.clearScriptStorage()
	p.seePlayer(ada)
	p.open("#/games/" + played.ID)
	p.move(p.settle(0))

	p.networkFails.Store(true)
	p.menu("settings")
	p.press("[name=erase]", "[name=yes]")
	p.seeNotice("were erased")
	p.clearScriptStorage()
	if now := p.settle(0).Players.South; now.ID == ada.ID || now.Name != game.DefaultName {
		t.Errorf("after the erasure the browser is %+v", now)
	}
}
