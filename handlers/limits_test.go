package handlers

import (
	"io"
	"net/http"
	"path"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"kalah/handlers/limits"
)

func limitedTo(config limits.Config) func(*Config) { return func(c *Config) { c.Limits = config } }

func TestEachRateIsForOneClientAndRecovers(t *testing.T) {
	two := limits.Rate{PerSecond: 0.02, Burst: 2}
	for _, c := range []struct {
		limits     limits.Config
		path, what string
	}{
		{limits.Config{Requests: two}, games, "requests"},
		{limits.Config{Games: two}, games, "new games"},
		{limits.Config{Players: two}, players, "new players"},
	} {
		inBubble(t, func(t *testing.T, s *site) {
			guest := s.guestAt("2001:db8::1")
			guest.post(c.path, "").want(201)
			s.guestAt("2001:db8::2").post(c.path, "").want(201)
			refused := guest.post(c.path, "")
			refused.refused(429, "rate_limited", c.what)
			equal(t, "Retry-After", refused.header.Get("Retry-After"), "50")

			s.guestAt("2001:db8:1::1").post(c.path, "").want(201)
			guest.get("/healthz").want(200)
			time.Sleep(49 * time.Second)
			equal(t, "Retry-After", guest.post(c.path, "").want(429).header.Get("Retry-After"), "1")
			time.Sleep(time.Second + time.Millisecond)
			guest.post(c.path, "").want(201)
		}, limitedTo(c.limits))
	}
}

func TestOnlyListedProxiesAreBelieved(t *testing.T) {
	proxies, err := limits.ParseProxies([]string{"10.0.0.0/24"})
	must(t, err)
	for _, c := range []struct {
		peer    string
		proxies limits.Proxies
		second  int
	}{
		{"10.0.0.1", nil, 429},
		{"127.0.0.1", nil, 429},
		{"10.0.0.1", proxies, 201},
		{"10.0.1.1", proxies, 429},
		{"127.0.0.1", proxies, 429},
	} {
		inBubble(t, func(_ *testing.T, s *site) {
			peer := s.guestAt(c.peer)
			peer.with("X-Forwarded-For", "198.51.100.1").post(games, "").want(201)
			peer.with("X-Forwarded-For", "198.51.100.2").post(games, "").want(c.second)
			// A client can write only what comes before its own address.
			peer.with("X-Forwarded-For", "198.51.100.3, 198.51.100.1").post(games, "").want(429)
		}, limitedTo(limits.Config{Requests: limits.Rate{PerSecond: 1, Burst: 1}}), func(config *Config) { config.TrustedProxies = c.proxies })
	}
}

func TestStreamsAndWaitsAreLimited(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		one, two := s.guest(), s.guestAt("192.0.2.2")
		g := one.create(localGame)
		first := one.follow(g)
		one.follow(g)
		one.get(at(g, "/events")).refused(429, "rate_limited")
		one.get(at(g, "?after=1")).refused(429, "rate_limited")
		two.follow(g)
		two.get(at(g, "/events")).refused(503, "unavailable")
		one.read(g)

		must(t, first.body.Close())
		synctest.Wait()
		one.follow(g)
	}, limitedTo(limits.Config{Streams: limits.Capacity{Total: 3, PerClient: 2}}))
}

func TestSlowAndIdleConnectionsAreClosed(t *testing.T) {
	for sent, patience := range map[string]time.Duration{
		"GET /healthz HTTP/1.1\r\nHo":                       10 * time.Second,
		"GET /healthz HTTP/1.1\r\nHost: kalah.test\r\n\r\n": 2 * time.Minute,
	} {
		inBubble(t, func(t *testing.T, s *site) {
			conn, err := s.dial("192.0.2.1")
			must(t, err)
			began := time.Now()
			_, err = io.WriteString(conn, sent)
			must(t, err)
			_, err = io.ReadAll(conn)
			must(t, err)
			equal(t, sent, time.Since(began), patience)
		})
	}
}

func TestOtherSitesNeedToBeListed(t *testing.T) {
	const friend, allowed = "https://friend.example", "Access-Control-Allow-Origin"
	from := func(s *site, origin string) caller {
		return s.guest().with("Origin", origin).with("Sec-Fetch-Site", "cross-site")
	}
	listing := func(sites ...string) *site {
		origins, err := ParseOrigins(sites)
		must(t, err)
		return newSite(t, func(c *Config) { c.CORSOrigins = origins })
	}

	s := listing()
	from(s, friend).post(games, "").refused(403, "forbidden", "--cors-origins")
	equal(t, "by default", from(s, friend).get("/healthz").header.Get(allowed), "")
	s.guest().with("Origin", "http://kalah.test").with("Sec-Fetch-Site", "same-origin").create("")

	s = listing(" https://Friend.example:443/")
	preflight := from(s, friend).with("Access-Control-Request-Method", "PATCH").do(http.MethodOptions, me, "").want(204)
	contains(t, preflight.header.Get("Access-Control-Allow-Methods"), "PATCH")
	contains(t, preflight.header.Get("Access-Control-Allow-Headers"), "Authorization")
	equal(t, "a listed site", from(s, friend).post(games, "").want(201).header.Get(allowed), friend)
	equal(t, "its errors", from(s, friend).get(me).want(401).header.Get(allowed), friend)
	from(s, "https://other.example").post(games, "").refused(403, "forbidden")

	equal(t, "every site", from(listing("*"), friend).post(games, "").want(201).header.Get(allowed), "*")
	for _, wrong := range []string{"friend.example", "https://*.example", friend + "/page"} {
		_, err := ParseOrigins([]string{wrong})
		equal(t, wrong+" is refused", err != nil, true)
	}
}

func TestEveryRouteThatStoresKeepsToTheDiskShare(t *testing.T) {
	storeNothingNew := []string{"undo", "resign", "hint", "close", "qr"}
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		g := ada.create(`{"opponent":"local","pits":12,"seedsPerPit":12}`)
		for range 3 {
			ada.create("")
		}
		refused := ada.post(games, "")
		refused.refused(429, "rate_limited", "stored")
		equal(t, "Retry-After", refused.header.Get("Retry-After"), "267")

		// What is left is for moves, until they have used it too.
		for range 60 {
			g = ada.act(g, "moves", pit(g.LegalMoves[len(g.LegalMoves)-1])).Game
		}
		for route, item := range document().Paths.Map() {
			if item.Post != nil && !slices.Contains(storeNothingNew, path.Base(route)) {
				ada.post(pathParameter.ReplaceAllString(route, g.ID), "").refused(429, "rate_limited", "stored")
			}
		}
		ada.read(g)
		s.guestAt(bystander).create("")
	}, limitedTo(limits.Config{Disk: limits.Rate{PerSecond: 1, Burst: limits.Player.Bytes() + 4*limits.Game.Bytes() + 60*limits.Ply.Bytes()}}))
}

func TestWrongCodesAndLinksAreLimitedTogether(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		room, link := ada.openRoom(`{"deal":"even"}`), ada.link()
		for range 10 {
			ada.room(room)
		}
		const wrong = rooms + "/ABCDEFGH"
		for _, route := range []string{wrong, wrong + "/events", me + "/events?rooms=ABCDEFGH"} {
			ada.get(route).want(404)
		}
		ada.post(wrong+"/seek", "").want(404)
		ada.post(players, `{"link":"ABCDEFGHJKMN"}`).want(404)

		refused := ada.get(room)
		refused.refused(429, "rate_limited", "wrong room codes")
		equal(t, "Retry-After", refused.header.Get("Retry-After"), "8")
		ada.post(players, link).want(429)
		ada.create("")
		s.guestAt(bystander).room(room)
		time.Sleep(8 * time.Second)
		ada.post(players, link).want(201)
	}, limitedTo(limits.Config{Guesses: limits.Rate{PerSecond: 0.125, Burst: 5}}))
}
