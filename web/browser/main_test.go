// Package browser tests the web client in Chromium, against the real program.
package browser

import (
	"context"
	"flag"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"kalah/cmd/kalah/kalahtest"
)

// patience only turns a hang into a failure.
const patience = time.Minute

// plainHost leads to the test's server, but a browser takes it for an ordinary site on plain HTTP, with no secure context.
const plainHost = "kalah.test"

var screenshots = flag.String("screenshots", "", "save a picture of every screen in this folder")

// chromium is one process for all tests. Each visitor has a profile of its own in it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop func()
}

func TestMain(m *testing.M) {
	kalahtest.Main(m)
	if chromium.stop != nil {
		chromium.stop()
	}
}

func startChromium(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: -short leaves out the browser")
	}
	path := kalahtest.Need(t, "chromium", "chromium-browser", "google-chrome")
	chromium.once.Do(func() {
		// chromedp adds --no-sandbox itself, and only for root.
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("mute-audio", true),
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
			chromedp.Flag("host-resolver-rules", "MAP "+plainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			// These draw the browser's own toolbar, in a process for each window.
			chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"),
			// Without a screen Chromium would report no mouse.
			chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
		)
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stopBrowser := chromedp.NewContext(allocator)
		chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
		chromium.stop = func() {
			stopBrowser()
			stopAllocator()
		}
	})
	if chromium.err != nil {
		t.Fatalf("starting Chromium: %v", chromium.err)
	}
	return chromium.ctx
}

// eventually repeats a check until it reports no fault, and fails with the last one.
func eventually(t *testing.T, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(15 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
