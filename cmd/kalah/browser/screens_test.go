package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"kalah/cmd/kalah/kalahtest"
)

// inspect checks what is on the page at every size: it fits, its targets are
// large enough, and axe-core finds nothing in either theme.
func (p *tab) inspect(name string) {
	p.t.Helper()
	if evaluate[bool](p, "!globalThis.axe") {
		axe, err := os.ReadFile(filepath.Join(kalahtest.Root(p.t), ".ci/node_modules/axe-core/axe.min.js"))
		if err != nil {
			kalahtest.Missing(p.t, "axe-core is not installed (npm ci --prefix .ci)")
		}
		evaluate[chromedp.Void](p, string(axe))
	}
	defer p.resize(p.screen)
	audited := map[screen]string{smallPhone: "light", desktop: "dark"}
	for _, size := range []screen{smallPhone, phone, onItsSide, desktop} {
		p.resize(size)
		probe[chromedp.Void](p, "rest")
		faults := probe[[]string](p, "layoutFaults")
		if theme, ok := audited[size]; ok {
			p.useTheme(theme)
			faults = append(faults, probe[[]string](p, "violations")...)
		}
		for _, fault := range faults {
			p.t.Errorf("%s at %s: %s", name, size.name, fault)
		}
		p.photograph(name)
	}
}

func (p *tab) useTheme(theme string) {
	p.t.Helper()
	p.prefer("color-scheme", theme)
	probe[chromedp.Void](p, "rest")
}

func (p *tab) photograph(name string) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	for _, theme := range []string{"light", "dark"} {
		p.useTheme(theme)
		file := filepath.Join(*screenshots, fmt.Sprintf("%s-%s-%s.png", name, p.screen.name, theme))
		if err := os.WriteFile(file, run(p, chromedp.CaptureScreenshot()), 0o644); err != nil {
			p.t.Fatal(err)
		}
	}
}

func TestScreensOfAGame(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.create(`{"level": "medium", "seedsPerPit": 3, "randomSeed": 3}`))
	game := p.settle(0)
	for range 4 {
		game = p.move(game)
	}
	p.press("#hint")
	p.see("#detail", "Hint: pit")
	p.inspect("game")

	p.press("#moves")
	p.see("#move-list", "Pit")
	p.inspect("moves")
	p.press("#moves-dialog [data-close]")

	p.playOut(p.move)
	p.inspect("result")

	p.press("#open-review", "#review-mistake[aria-disabled=false]")
	p.see("#review-comment", "mistake")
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
		{"new-game", "Capture even if the opposite pit is empty"},
		{"open-help", "Kalaha"},
		{"open-games", "Resume"},
		{"open-settings", "Sowing speed"},
		{"resign", "Resign this game?"},
	} {
		p.press("#" + dialog.button)
		p.see("dialog", dialog.shows)
		p.inspect(dialog.button)
		p.press("dialog[open] [data-close]")
	}
}
