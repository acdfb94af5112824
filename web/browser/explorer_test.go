package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// This Chromium resolves no host name, so the explorer has only the server.
func TestTheAPIExplorerWorksOffline(t *testing.T) {
	s := newSite(t)
	p := s.newTab(s.chromium, desktop, chromedp.WithNewBrowserContext())
	run(p, chromedp.Navigate(s.proxy.URL+"/docs"))
	p.see(".opblock", "/games")
}
