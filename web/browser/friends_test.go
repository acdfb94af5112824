package browser

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

func (p *tab) seeTitle(words string) {
	p.t.Helper()
	p.await("the title", words, func() []string { return []string{probe[string](p, "title")} })
}

func TestASeriesOfRematches(t *testing.T) {
	s := newSite(t)
	ada := s.visit(desktop, "")
	bo := s.visit(phone, ada.invite("Ada"))
	bo.write("[name=name]", "Bo")
	bo.press("[name=accept]")
	ada.see(".owner.far", "Boonline")
	ada.seeNo("[name=analyse]")
	resign := func(p *tab) { p.press("[name=resign]", "[name=yes]") }

	resign(bo)
	ada.press("[name=rematch]")
	ada.see(".offer", "You have offered Bo a rematch")
	bo.see(".offer", "Ada offers a rematch")
	bo.inspect("rematch")
	bo.press("[name=refuse]")
	ada.seeNotice("Bo declined the rematch")
	bo.seeNo(".offer")
	ada.press("[name=rematch]")
	bo.press(".offer [name=accept]")
	bo.see(".status h2", "Your turn")
	ada.see(".status h2", "Bo’s turn")
	ada.see(".small-print", "Games won: You 1, Bo 0")

	// Both press Rematch before either has heard of the other's offer.
	resign(ada)
	held, release := s.hold("/rematch")
	ada.press("[name=rematch]")
	bo.press("[name=rematch]")
	eventually(t, func() error { return equal("requests", held.Load(), 2) })
	release()
	ada.see(".status h2", "Your turn")
	bo.see(".status h2", "Ada’s turn")
	bo.see(".small-print", "Games won: You 1, Ada 1")
	bo.seeBoard(ada.move(ada.settle(0)).Position)

	bo.close()
	ada.see(".owner.far", "Booffline")
}

func TestARematchOpensIfItIsAcceptedBeforeTheOfferIsAnswered(t *testing.T) {
	s := newSite(t)
	var offers atomic.Int32
	accepted, heard := make(chan struct{}), make(chan struct{})
	// The stream stays silent until the rematch has begun, and the offer's answer comes after that.
	s.intercept("", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		await := func(event chan struct{}) {
			select {
			case <-event:
			case <-r.Context().Done():
			}
		}
		switch path.Base(r.URL.Path) {
		case "events":
			await(accepted)
		case "rematch":
			answer := httptest.NewRecorder()
			next.ServeHTTP(answer, r)
			offers.Add(1)
			await(heard)
			maps.Copy(w.Header(), answer.Header())
			_, _ = answer.Body.WriteTo(w)
			return
		}
		next.ServeHTTP(w, r)
	})
	p, bo := s.visit(desktop, ""), s.newFriend("Bo")
	id := p.acceptFrom(bo, "")
	p.press("[name=resign]", "[name=yes]", "[name=rematch]")
	eventually(t, func() error { return equal("offers", offers.Load(), 1) })
	bo.post(id, "/rematch", "")
	close(accepted)
	p.see(".offer", "This game had a rematch")
	close(heard)
	p.see(".status h2", "Your turn")
}

func equal[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("%s: got %v, want %v", what, got, want)
	}
	return nil
}

func TestNewsOfAFriendReachesAnyScreen(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "")
	link := p.invite("Ada", choice("first", "north"))
	p.newGame(choice("opponent", "local"))
	bo := s.newFriend("Bo")

	id := bo.join(link).ID
	p.see(".news", "Bo has joined")
	p.seeTitle("● Bo has joined")
	p.inspect("news")
	p.press("[name=dismiss]")
	p.seeTitle("Player 2’s turn")

	bo.post(id, "/moves", `{"pit": 1}`)
	p.seeTitle("● Bo has moved: your turn")
	p.press(".news a")
	p.see(".owner.far b", "Bo")
	p.seeNo(".news")
	p.seeTitle("Your turn")

	// A result that was reached while the player was away.
	p.newGame()
	run(p, chromedp.Navigate("about:blank"))
	bo.post(id, "/resign", "")
	p.open("")
	p.see(".news", "You won against Bo")
	p.press("[name=dismiss]")

	bo.post(id, "/rematch", "")
	p.see(".news", "Bo offers a rematch")
	p.press(".news a", ".offer [name=accept]")
	p.see(".status h2", "Your turn")

	// In a tab that is out of sight, the title tells even of the game on its screen.
	game := p.settle(0)
	probe[chromedp.Void](p, "setHidden", true)
	bo.post(game.ID, "/resign", "")
	p.seeTitle("● You won against Bo")
	probe[chromedp.Void](p, "setHidden", false)
	p.seeTitle("You win")
}

func TestTenTabsShareOneConnectionOverPlainHTTP(t *testing.T) {
	s := newSite(t)
	s.origin = strings.Replace(s.proxy.URL, "127.0.0.1", plainHost, 1)
	var streams atomic.Int32
	s.intercept("", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		// The server answers to its own name only.
		r.Host = strings.TrimPrefix(s.proxy.URL, "http://")
		r.Header.Del("Origin")
		if strings.HasSuffix(r.URL.Path, "/events") {
			streams.Add(1)
			defer streams.Add(-1)
		}
		next.ServeHTTP(w, r)
	})

	bo := s.newFriend("Bo")
	first := s.visit(phone, "")
	if evaluate[bool](first, "isSecureContext") {
		t.Fatal("the page has a secure context, which a classroom's would not")
	}
	// Nine games with a friend, and one between other people.
	watched := bo.join(s.newFriend("Cy").invite(`, "first": "north"`)).ID
	first.open("#/games/" + watched)
	tabs := map[*tab]string{first: watched}
	var last *tab
	for range 9 {
		last = s.newTab(first.ctx, phone)
		tabs[last] = last.acceptFrom(bo, "")
	}
	eventually(t, func() error { return equal("open streams", streams.Load(), 1) })
	last.seeBoard(bo.post(tabs[last], "/moves", `{"pit": 1}`).Position)
	last.move(last.settle(0))

	// The newest tab holds the connection, and another takes over when it closes.
	last.close()
	delete(tabs, last)
	for p, id := range tabs {
		p.seeBoard(bo.post(id, "/moves", `{"pit": 1}`).Position)
	}
	eventually(t, func() error { return equal("open streams", streams.Load(), 1) })
}
