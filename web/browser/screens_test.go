package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestScreensOfAGame(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.create(`{"level": "medium", "seedsPerPit": 3, "randomSeed": 3}`))
	game := p.settle(0)
	for range 4 {
		game = p.move(game)
	}
	p.press("[name=hint]")
	p.see(".status p", "Hint: pit")
	p.inspect("game")
	// The least that a phone's browser leaves, upright and on its side, and a tablet.
	for _, size := range []screen{{"320x454", 320, 454, true}, {"568x320", 568, 320, true}, {"768", 768, 1024, true}, desktop} {
		p.checkLayout("game", size, usualTextSize)
	}

	p.press("[name=moves]")
	p.see(".move-list ol", "Pit")
	p.inspect("moves")
	p.press(".move-list [data-close]")

	p.playOut(p.move)
	p.inspect("result")

	p.press("[name=review]", "[name=mistake][aria-disabled=false]")
	p.see(".review .status p", "mistake")
	p.inspect("review")
}

func TestScreensOfSowing(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.localGame("2,9,0,6,1,13,7/5,0,8,3,7,2,9/s"))
	p.setSpeed("fast")
	probe[chromedp.Void](p, "freezeAt", hole("south", 4)+" .count", "7")
	p.press(hole("south", 2))
	p.see(hole("south", 4)+" .count", "7")
	p.inspect("sowing")

	const full = "0,0,0,0,0,0,72/0,0,0,0,0,0,0/s"
	p.open(s.localGame(full))
	p.seeBoard(full)
	p.inspect("full-store")
	p.resize(smallPhone)
	p.seeBoard(full)
}

func TestScreensOfDialogs(t *testing.T) {
	p := newSite(t).visit(desktop, "")
	p.move(p.settle(0))
	for _, dialog := range []struct{ button, shows string }{
		{"new", "Who starts"},
		{"help", "Kalaha"},
		{"games", "Resume"},
		{"settings", "Sowing speed"},
		{"resign", "Resign this game?"},
	} {
		p.press("[name=" + dialog.button + "]")
		p.see("dialog", dialog.shows)
		p.inspect(dialog.button)
		p.press("dialog[open] [data-close]")
	}
}
