package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed testdata/probe.js
var probeScript string

type screen struct {
	name          string
	width, height int64
	touch         bool
}

var (
	smallPhone = screen{"320", 320, 568, true}
	phone      = screen{"390", 390, 844, true}
	onItsSide  = screen{"844x390", 844, 390, true}
	desktop    = screen{"1280", 1280, 800, false}
)

// tab is one page in the browser. Anything that it writes to the console fails the test.
type tab struct {
	t      *testing.T
	site   *site
	ctx    context.Context
	screen screen
	// networkFails excuses the browser's own line about each failed request.
	networkFails atomic.Bool
	lastPit      string
	// close closes the tab.
	close func()
}

// visit opens an address in a new profile, with instant sowing.
func (s *site) visit(on screen, address string) *tab {
	s.t.Helper()
	p := s.newTab(s.chromium, on, chromedp.WithNewBrowserContext())
	p.open(address)
	return p
}

// duplicate opens the same address in a second tab of the same profile.
func (p *tab) duplicate() *tab {
	p.t.Helper()
	second := p.site.newTab(p.ctx, p.screen)
	second.open(p.address())
	return second
}

func (s *site) newTab(parent context.Context, on screen, options ...chromedp.ContextOption) *tab {
	s.t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p := &tab{t: s.t, site: s, ctx: ctx, close: closeTab}
	var console sync.WaitGroup
	s.t.Cleanup(func() {
		closeTab()
		console.Wait()
	})
	messages := chromedp.Console(ctx)
	console.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// The first screen's files are preloaded for every address, since the server does not see the fragment.
			harmless := message.Type == chromedp.ConsoleDebug || strings.Contains(fmt.Sprint(message), "preloaded using link preload")
			if !harmless && (message.Source != "network" || !p.networkFails.Load()) {
				s.t.Errorf("console %s (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	p.beforeEachPage(probeScript)
	command(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.resize(on)
	return p
}

func (p *tab) beforeEachPage(script string) {
	p.t.Helper()
	command(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func command[P, R any](p *tab, name cdp.Command[P, R], params P) {
	p.t.Helper()
	run(p, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, name, params)
	})
}

func evaluate[T any](p *tab, script string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// probe calls a function of testdata/probe.js.
func probe[T any](p *tab, function string, arguments ...any) T {
	p.t.Helper()
	list, err := json.Marshal(append([]any{}, arguments...))
	if err != nil {
		p.t.Fatal(err)
	}
	return evaluate[T](p, fmt.Sprintf("probe.%s(...%s)", function, list))
}

func (p *tab) resize(to screen) {
	p.t.Helper()
	p.screen = to
	var options []chromedp.EmulateViewportOption
	if to.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
		if *screenshots != "" {
			options = append(options, chromedp.EmulateScale(2))
		}
	}
	run(p, chromedp.EmulateViewport(to.width, to.height, options...))
}

// prefer sets a media feature, such as prefers-color-scheme.
func (p *tab) prefer(feature, value string) {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-" + feature, Value: value}}
	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// open goes to an address, which is a fragment or empty, and waits for its screen.
func (p *tab) open(address string) {
	p.t.Helper()
	run(p, chromedp.Navigate("about:blank")) // or a new fragment alone would load nothing
	run(p, chromedp.Navigate(p.site.origin+"/"+address))
	p.see("main:not([inert]) .screen", "")
}

func (p *tab) reload() {
	p.t.Helper()
	run(p, chromedp.Reload())
	p.see("main:not([inert]) .screen", "")
}

func (p *tab) address() string { return evaluate[string](p, "location.hash") }

// texts returns the words of every visible element that matches.
func (p *tab) texts(selector string) []string { return probe[[]string](p, "texts", selector) }

// notices returns every notice since the page loaded, as they fade after a few seconds.
func (p *tab) notices() []string { return evaluate[[]string](p, "probe.notices") }

// see waits for a visible element that has these words.
func (p *tab) see(selector, words string) {
	p.t.Helper()
	p.await(selector, words, func() []string { return p.texts(selector) })
}

func (p *tab) seeNotice(words string) {
	p.t.Helper()
	p.await("the notices", words, p.notices)
}

func (p *tab) await(what, words string, read func() []string) {
	p.t.Helper()
	eventually(p.t, func() error {
		if texts := read(); len(texts) == 0 || !strings.Contains(strings.Join(texts, "\n"), words) {
			return fmt.Errorf("%s: got %q, want %q", what, texts, words)
		}
		return nil
	})
}

// seeNo waits until nothing visible matches.
func (p *tab) seeNo(selector string) {
	p.t.Helper()
	eventually(p.t, func() error {
		if texts := p.texts(selector); len(texts) > 0 {
			return fmt.Errorf("%s still shows %q", selector, texts)
		}
		return nil
	})
}

// locate waits until an element is at rest and uncovered, and returns its middle.
func (p *tab) locate(selector string) (x, y float64) {
	p.t.Helper()
	var point []float64
	eventually(p.t, func() error {
		if point = probe[[]float64](p, "locate", selector); point == nil {
			return fmt.Errorf("%s cannot be reached", selector)
		}
		return nil
	})
	return point[0], point[1]
}

// press taps or clicks each element in turn, as the screen allows.
func (p *tab) press(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		if strings.HasPrefix(selector, ".hole") {
			p.lastPit = selector
		}
		x, y := p.locate(selector)
		if p.screen.touch {
			p.touch(x, y, 20*time.Millisecond)
		} else {
			run(p, chromedp.MouseClickXY(x, y))
		}
	}
}

// touch puts a finger down and lifts it. The events carry their times, so that a busy machine cannot turn a tap into a hold.
func (p *tab) touch(x, y float64, held time.Duration) {
	p.t.Helper()
	now := time.Now()
	command(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: stamp(now.Add(-held)),
	})
	command(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}, Timestamp: stamp(now),
	})
}

func stamp(at time.Time) input.TimeSinceEpoch {
	return input.TimeSinceEpoch(float64(at.UnixMilli()) / 1000)
}

// menu presses an item of the menu, by its name, wherever this screen's size has put it.
func (p *tab) menu(name string) {
	p.t.Helper()
	item := "nav [name=" + name + "]"
	if len(p.texts(item)) == 0 {
		p.press("nav [name=more]")
	}
	p.press(item)
}

func (p *tab) hover(selector string) {
	p.t.Helper()
	x, y := p.locate(selector)
	run(p, chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

func (p *tab) keys(keys string) {
	p.t.Helper()
	run(p, chromedp.KeyEvent(keys))
}

// write replaces the text of a field.
func (p *tab) write(selector, text string) {
	p.t.Helper()
	p.locate(selector)
	evaluate[chromedp.Void](p, fmt.Sprintf("{ const field = document.querySelector(%q); field.focus(); field.select() }", selector))
	command(p, input.InsertText, input.InsertTextParams{Text: text})
}

// choice selects a radio button.
func choice(name, value string) string { return fmt.Sprintf("[name=%s][value='%s']", name, value) }

func (p *tab) backTab(times int) {
	p.t.Helper()
	run(p, chromedp.KeyEvent(strings.Repeat("\t", times), chromedp.KeyModifiers(kb.ModifierShift)))
}
