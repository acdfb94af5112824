package browser

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"

	"kalah/handlers/wire"
)

// This Chromium resolves no host name, so the explorer has only the server.
func TestTheAPIExplorerKeepsItsTokenAndShowsAStream(t *testing.T) {
	s := newSite(t)
	token := call[wire.Credentials](s, http.MethodPost, "/players", "").Token
	g := s.callAs(token, "/games", "")
	p := s.newTab(s.chromium, desktop, chromedp.WithNewBrowserContext())
	run(p, chromedp.Navigate(s.proxy.URL+"/docs"))
	p.see(".opblock", "/games")
	p.press(".auth-wrapper .authorize")
	p.write(".auth-container input", token)
	p.press(".auth-btn-wrapper .authorize")
	p.see(".auth-container", "Authorized")

	run(p, chromedp.Navigate("about:blank"))
	run(p, chromedp.Navigate(s.proxy.URL+"/docs#/games/events"))
	p.write("[data-param-name=id] input", g.ID)
	// Swagger UI takes in what is typed only after a pause, and then shows the request.
	p.await("the request", g.ID, func() []string {
		evaluate[chromedp.Void](p, `if (!document.querySelector(".curl")) document.querySelector(".execute").click()`)
		return p.texts(".curl")
	})
	// Only the game's own player is told which side is theirs.
	p.see(".live-responses-table", `"you":["south"]`)
}
