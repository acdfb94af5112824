package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"kalah/handlers/wire"
)

func (c caller) link() (body string) {
	c.site.t.Helper()
	return fmt.Sprintf(`{"link":%q}`, decode[wire.Link](c.post(me+"/links", "").want(201)).Link)
}

// signedIn is the caller who holds the token in an answer.
func (s *site) signedIn(answer reply) caller {
	s.t.Helper()
	c := s.guest()
	c.Credentials = decode[wire.Credentials](answer.want(201))
	return c.with("Authorization", "Bearer "+c.Token)
}

func TestALinkBringsAPlayerToAnotherDeviceOnce(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, guest := s.player("Ada"), s.guest()
		g, link := ada.create(""), ada.link()
		phone := s.signedIn(guest.post(players, strings.ToUpper(link)))
		equal(t, "the player and the token", []any{phone.Player, phone.Token == ada.Token}, []any{ada.Player, false})
		phone.act(g, "moves", pit(1))
		ada.act(g, "undo", "")

		guest.post(players, link).refused(410, "link_used")
		guest.post(players, `{"link":""}`).refused(404, "not_found")
		guest.post(players, `{"link":"abc","name":"Eve"}`).refused(422, invalid, "link does not go with name")
		late := ada.link()
		time.Sleep(10*time.Minute + time.Second)
		guest.post(players, late).refused(410, "link_expired")

		phone.do(http.MethodDelete, me, "").want(204)
		ada.get(me).refused(401, "unauthorized")
	})
}

func TestACookieRecallsAPlayerAndAuthorisesNothingElse(t *testing.T) {
	s := newSite(t)
	ada, recall := s.player("Ada"), players+"/recall"
	cookie, err := http.ParseSetCookie(ada.post(me+"/cookie", "").want(204).header.Get("Set-Cookie"))
	must(t, err)
	equal(t, "the cookie", []any{cookie.HttpOnly, cookie.SameSite, cookie.Path, cookie.Secure, cookie.MaxAge > 365*24*3600},
		[]any{true, http.SameSiteStrictMode, players, false, true})
	contains(t, ada.with("Origin", "https://kalah.test").post(me+"/cookie", "").header.Get("Set-Cookie"), "; Secure")

	browser := s.guest().with("Cookie", cookie.Name+"="+cookie.Value)
	browser.get(me).refused(401, "unauthorized")
	s.guest().with("Authorization", "Bearer "+cookie.Value).get(me).refused(401, "unauthorized")
	s.guest().post(recall, "").want(204)
	browser.with("Sec-Fetch-Site", "cross-site").post(recall, "").refused(403, "forbidden")

	recalled := s.signedIn(browser.post(recall, ""))
	equal(t, "the player", decode[wire.Player](recalled.get(me).want(200)), ada.Player)
	recalled.do(http.MethodDelete, me, "").want(204)
	browser.post(recall, "").want(204)
}

func TestAQRCodeHasItsFinderPatternsInsideAMargin(t *testing.T) {
	guest := newSite(t).guest()
	code := decode[wire.QR](guest.post("/api/v1/qr", `{"text":"kalah"}`).want(200))
	equal(t, "the smallest size", code.Size, 4+21+4)
	contains(t, code.Path, "M4 4h7v1h-7z", "M18 4h7v1h-7z", "M4 24h7v1h-7z", "M6 6h3v1h-3z")
	guest.post("/api/v1/qr", fmt.Sprintf(`{"text":%q}`, strings.Repeat("🌰", 500))).want(200)
	guest.post("/api/v1/qr", fmt.Sprintf(`{"text":%q}`, strings.Repeat("a", 501))).refused(422, invalid, "at most 500")
}
