package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"kalah/cmd/kalah/kalahtest"
)

const usualTextSize = 16

// inspect checks what is on the page at every size, in a wide font: it fits, also with text at 200%, its
// targets are large enough, and axe-core finds nothing on a light phone or a dark desktop.
func (p *tab) inspect(name string) {
	p.t.Helper()
	hasAxe := p.loadAxe()
	defer p.resize(p.screen)
	audited := map[screen]string{smallPhone: "light", desktop: "dark"}
	for _, size := range []screen{smallPhone, phone, onItsSide, desktop} {
		p.checkLayout(name, size, usualTextSize)
		if theme, ok := audited[size]; ok && hasAxe {
			p.useTheme(theme)
			for _, fault := range probe[[]string](p, "violations") {
				p.t.Errorf("%s at %s: %s", name, size.name, fault)
			}
		}
		p.photograph(name)
	}
	defer p.setTextSize(usualTextSize)
	for _, size := range []screen{desktop, smallPhone} {
		p.checkLayout(name, size, 2*usualTextSize)
		p.photograph(name + "-large-text")
	}
}

func (p *tab) checkLayout(name string, size screen, textSize int64) {
	p.t.Helper()
	p.useWideFont()
	p.setTextSize(textSize)
	p.resize(size)
	probe[chromedp.Void](p, "rest")
	if got := evaluate[string](p, "getComputedStyle(document.documentElement).fontSize"); got != fmt.Sprint(textSize, "px") {
		p.t.Fatalf("the page's text is %s, want %dpx", got, textSize)
	}
	for _, fault := range probe[[]string](p, "layoutFaults", textSize > usualTextSize) {
		p.t.Errorf("%s at %s with %dpx text: %s", name, size.name, textSize, fault)
	}
}

// setTextSize is the browser's own setting, which media queries in em follow.
func (p *tab) setTextSize(pixels int64) {
	p.t.Helper()
	command(p, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &page.FontSizes{Standard: pixels}})
}

// useWideFont sets all the page's text in a font of the tests' own, so that no installed font matters.
func (p *tab) useWideFont() {
	p.t.Helper()
	if evaluate[int](p, "document.fonts.size") == 0 {
		probe[chromedp.Void](p, "useWideFont", goregular.TTF, gobold.TTF)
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
