package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"kalah/game"
	"kalah/handlers/wire"
)

var projector = screen{"1920", 1920, 1080, false}

// openRoom opens a room whose host has no browser, and returns its code.
func (s *site) openRoom(host friend) string {
	s.t.Helper()
	return send[wire.Room](s, host.token, http.MethodPost, "/rooms", `{"name": "Class 7B"}`).Code
}

// seek waits in a room as a player with no browser, until it is paired or the test ends.
func (s *site) seek(code string, player friend) {
	ctx, cancel := context.WithCancel(s.t.Context())
	var seeking sync.WaitGroup
	s.t.Cleanup(func() {
		cancel()
		seeking.Wait()
	})
	seeking.Go(func() {
		for paired := false; !paired; {
			request, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.server.URL+"/api/v1/rooms/"+code+"/seek", nil)
			request.Header.Set("Authorization", "Bearer "+player.token)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				return
			}
			answer, _ := io.ReadAll(response.Body)
			paired = strings.TrimSpace(string(answer)) != "{}"
			response.Body.Close()
		}
	})
}

// awaitRoom waits until the server's room has so many players waiting and so many games.
func (s *site) awaitRoom(code string, waiting, games int) (room wire.Room) {
	s.t.Helper()
	eventually(s.t, func() error {
		room = call[wire.Room](s, http.MethodGet, "/rooms/"+code, "")
		if len(room.Waiting) != waiting || len(room.Games) != games {
			return fmt.Errorf("%d wait and there are %d games, want %d and %d", len(room.Waiting), len(room.Games), waiting, games)
		}
		return nil
	})
	return room
}

func (p *tab) playAs(name string) {
	p.t.Helper()
	p.write(".seeker [name=name]", name)
	p.press("[name=play]")
}

func (p *tab) enterCode(text string) {
	p.t.Helper()
	p.write("dialog [name=code]", text)
	p.press("[name=enter]")
}

func TestARoomOfThree(t *testing.T) {
	s := newSite(t)
	const title, markup = `<i>Club</i>&amp;`, `=<b>Bo</b>`
	ada := s.visit(desktop, "")
	ada.menu("rooms")
	ada.press("[name=create]")
	ada.write("[name=title]", title)
	ada.press(choice("moveTimeMs", "86400000"))
	ada.inspect("new-room")
	ada.press("[name=start]")
	ada.see(".room h2", title)
	ada.see(".room header p", "4 seeds a pit · fair deal · 1 day a move")
	ada.inspect("empty-room")
	shown := ada.texts(".code")[0]
	code := strings.ReplaceAll(shown, "-", "")
	ada.seeQR(".plaque", s.proxy.URL+"/#/room/"+code)

	bo := s.visit(phone, "")
	bo.menu("rooms")
	bo.enterCode(" " + strings.ToLower(strings.ReplaceAll(shown, "-", " ")))
	bo.playAs(markup)
	bo.see(".seeker", "Waiting for an opponent")
	bo.seeNo("[name=remove], [name=close]")
	ada.see(".queue", markup)

	cy := s.visit(phone, "#/room/"+code)
	cy.playAs("Cy")
	first := cy.seeGameAgainst(markup)
	bo.seeGameAgainst("Cy")
	ada.seeNo(".queue li")
	ada.press(".games a")
	ada.see(".watching", "You are watching")
	ada.seeBoard(bo.move(first).Position)
	ada.press(".toolbar [name=room]")

	cy.press("[name=resign]", "[name=yes]")
	ada.see(".standings li:first-child", markup+"1–0–01516")
	ada.see(".standings li:last-child", "Cy0–0–11484")
	ada.playAs("Ada")
	ada.see(".queue", "Ada")
	bo.press("[name=next-in-room]")
	if second := bo.seeGameAgainst("Ada"); second.Players.South.Name != "Ada" {
		t.Errorf("%s moves first twice running", second.Players.South.Name)
	}
	ada.seeGameAgainst(markup)
	ada.press(".toolbar [name=room]")
	ada.see("[name=play]", "Back to your game")

	cy.networkFails.Store(true)
	cy.press("[name=next-in-room]")
	ada.see(".queue", "Cy")
	ada.press("[name=remove]")
	ada.locate(".remove select")
	evaluate[chromedp.Void](ada, `document.querySelector(".remove select").focus()`)
	ada.keys("3") // the option that begins with Cy's place
	ada.inspect("remove-member")
	ada.press("[name=yes]")
	cy.see(".seeker .error", "The host has removed you")
	ada.seeNo(".standings li:nth-child(3)")

	csv := evaluate[string](ada, `fetch(document.querySelector("[download]").href).then((file) => file.text())`)
	if want := "1,'" + markup + ",1516,1,1,0,0\r\n2,Ada,1500,0,0,0,0\r\n"; !strings.HasSuffix(csv, want) {
		t.Errorf("the standings are %q, want them to end in %q", csv, want)
	}

	ada.press("[name=close]", "[name=yes]")
	cy.see(".seeker", "The host has closed this room")
	cy.seeNo("[name=play], .plaque")
	ada.menu("rooms")
	ada.see(".rooms a", title)
	ada.inspect("rooms")
}

func (p *tab) seeGameAgainst(name string) wire.Game {
	p.t.Helper()
	p.see(".owner.far b", name)
	return p.settle(0)
}

// seeQR checks that the QR code inside an element is that of this text.
func (p *tab) seeQR(parent, text string) {
	p.t.Helper()
	want, err := wire.NewQR(text)
	if got := evaluate[string](p, fmt.Sprintf(`document.querySelector("%s .qr path").getAttribute("d")`, parent)); err != nil || got != want.Path {
		p.t.Errorf("the QR code is not that of %s (%v)", text, err)
	}
}

func TestASeekLastsAsLongAsItIsWanted(t *testing.T) {
	s := newSite(t)
	code := s.openRoom(s.newFriend("Host"))
	p := s.visit(phone, "#/room/"+code+"?play") // a stranger is asked for a name first
	p.networkFails.Store(true)
	p.press("[name=play]")
	p.see(".seeker input:invalid:focus", "")
	p.playAs("Ada")
	s.awaitRoom(code, 1, 0)

	s.kill()
	p.see(".trouble", "The server cannot be reached")
	s.start()
	s.awaitRoom(code, 1, 0)
	p.seeNo(".trouble")

	p.press("[name=play]") // which now cancels
	s.awaitRoom(code, 0, 0)

	p.open("#/room/" + code + "?play")
	s.awaitRoom(code, 1, 0)
	second := p.duplicate()
	second.networkFails.Store(true)
	second.playAs("Ada")
	p.see("[name=play]", "Play")
	s.awaitRoom(code, 1, 0)
	second.press("h1 a")
	s.awaitRoom(code, 0, 0)
}

func TestAWrongCodeAndAFullRoomSaySo(t *testing.T) {
	s := newSite(t)
	code := s.openRoom(s.newFriend("Host"))
	p := s.newTab(s.chromium, phone, chromedp.WithNewBrowserContext())
	p.networkFails.Store(true)
	p.open("#/room/22222222")
	p.see(".problem", "There is no room with that code")
	p.press(".problem [name=code]")
	p.enterCode("../?")
	p.see("dialog .error", "There is no room with that code")
	p.enterCode("Join us: " + s.proxy.URL + "/#/room/" + code + ".")
	p.see(".room h2", "Class 7B")

	// Filling a room takes thousands of players, so the proxy gives the rule's own refusal.
	full := (&game.Room{Members: game.MaxMembers}).CheckEntry(&game.Member{Player: game.Player{Name: "Ada"}})
	s.intercept("/seek", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, fmt.Sprintf(`{"code": %q, "detail": %q}`, game.CodeOf(full), full), http.StatusConflict)
	})
	p.playAs("Ada")
	p.see(".seeker .error", "This room is full")
	p.see("[name=play]", "Play")
}

func TestAClassOfThirtyFitsAProjector(t *testing.T) {
	s := newSite(t)
	names := strings.Fields(`Ada Bo Chidi Dagny Emeka Farah Gustav Hana Imani Jonas Kofi Leila Mateo Nkechi Oskar Priya Quentin Rosa
		Sven Tomoko Ulla Viktor Wanjiru Ximena Yusuf Zofia Anne-Sophie Wolfeschlegelsteinhausenbergerdorff Noor Åsa`)
	host := s.newFriend("Host")
	code := s.openRoom(host)
	players := map[string]friend{}
	for _, name := range names {
		players[name] = s.newFriend(name)
	}
	pairAll := func() wire.Room {
		for _, player := range players {
			s.seek(code, player)
		}
		return s.awaitRoom(code, 0, len(players)/2)
	}
	resign := func(g wire.GameSummary) {
		s.callAs(players[g.Players.North.Name].token, "/games/"+g.ID+"/resign", "{}")
	}
	for _, g := range pairAll().Games {
		resign(g)
	}
	games := pairAll().Games
	for i, g := range games {
		s.callAs(players[g.Players.South.Name].token, "/games/"+g.ID+"/moves", fmt.Sprintf(`{"pit": %d}`, s.legalPit(g.ID, i)))
	}

	p := s.visit(projector, "#/link/"+send[wire.Link](s, host.token, http.MethodPost, "/players/me/links", "").Link)
	p.press("[name=accept]")
	p.seeNotice("playing as Host")
	p.open("#/room/" + code)
	p.see("[name=remove]", "")
	p.see(".games a:nth-child(15)", "")
	evaluate[chromedp.Void](p, `document.querySelectorAll(".games a")[14].focus()`)
	for _, size := range []screen{{"1366", 1366, 768, false}, projector} {
		p.resize(size)
		probe[chromedp.Void](p, "rest")
		const lowest = `Math.max(...[...document.querySelectorAll(".plaque, .standings li, .games a")].map((each) => each.getBoundingClientRect().bottom + scrollY))`
		if bottom := evaluate[float64](p, lowest); bottom > float64(size.height) {
			t.Errorf("the code, the standings and the games reach down to %.0f on a screen of %d", bottom, size.height)
		}
		p.photograph("full-class")
	}

	resign(games[0])
	resign(games[1])
	s.seek(code, players[games[0].Players.South.Name])
	p.see(".queue", games[0].Players.South.Name)
	p.seeNo(".games a:nth-child(14)")
	if !evaluate[bool](p, `document.activeElement === document.querySelectorAll(".games a")[12]`) {
		t.Error("a change to the room took the focus from a game")
	}
	p.photograph("class")
	p.inspect("class")
}

// legalPit is one of the pits that can be played in a game.
func (s *site) legalPit(id string, which int) int {
	s.t.Helper()
	pits := call[wire.Game](s, http.MethodGet, "/games/"+id, "").LegalMoves
	return pits[which%len(pits)]
}
