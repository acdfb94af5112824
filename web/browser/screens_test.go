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
// large enough, and axe-core finds nothing on a light phone or a dark desktop.
func (p *tab) inspect(name string) {
	p.t.Helper()
	hasAxe := p.loadAxe()
	defer p.resize(p.screen)
	audited := map[screen]string{smallPhone: "light", desktop: "dark"}
	for _, size := range []screen{smallPhone, phone, onItsSide, desktop} {
		p.resize(size)
		probe[chromedp.Void](p, "rest")
		faults := probe[[]string](p, "layoutFaults")
		if theme, ok := audited[size]; ok && hasAxe {
			p.useTheme(theme)
			faults = append(faults, probe[[]string](p, "violations")...)
		}
		for _, fault := range faults {
			p.t.Errorf("%s at %s: %s", name, size.name, fault)
		}
		p.photograph(name)
	}
}

// loadAxe puts axe-core in the page. Without it only the audit is skipped, not the test around it.
func (p *tab) loadAxe() bool {
	p.t.Helper()
	if evaluate[bool](p, `"axe" in globalThis`) {
		return true
	}
	axe, err := os.ReadFile(filepath.Join(kalahtest.Root(p.t), ".ci/node_modules/axe-core/axe.min.js"))
	if err != nil {
		p.t.Run("axe", func(t *testing.T) { kalahtest.Missing(t, "axe-core is not installed (npm ci --prefix .ci)") })
		return false
	}
	evaluate[chromedp.Void](p, string(axe))
	return true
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
	p.press("[name=hint]")
	p.see(".status p", "Hint: pit")
	p.inspect("game")
	// The least that a phone's browser leaves, upright and on its side, and a tablet.
	for _, size := range []screen{{"320x454", 320, 454, true}, {"568x320", 568, 320, true}, {"768", 768, 1024, true}, desktop} {
		p.resize(size)
		probe[chromedp.Void](p, "rest")
		if faults := probe[[]string](p, "layoutFaults"); len(faults) > 0 {
			t.Errorf("game at %s: %q", size.name, faults)
		}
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
		{"new", "Capture even if the opposite pit is empty"},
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
