package handlers

import (
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func limitedTo(limits Limits) func(*Config) { return func(c *Config) { c.Limits = limits } }

func TestEachRateIsForOneClientAndRecovers(t *testing.T) {
	two := Rate{PerSecond: 1, Burst: 2}
	for _, c := range []struct {
		limits     Limits
		path, what string
	}{
		{Limits{Requests: two}, games, "requests"},
		{Limits{Games: two}, games, "new games"},
		{Limits{Players: two}, players, "new players"},
	} {
		inBubble(t, func(t *testing.T, s *site) {
			guest := s.guestAt("2001:db8::1")
			guest.post(c.path, "").want(201)
			s.guestAt("2001:db8::2").post(c.path, "").want(201)
			refused := guest.post(c.path, "")
			refused.refused(429, "rate_limited", c.what)
			equal(t, "Retry-After", refused.header.Get("Retry-After"), "1")

			s.guestAt("2001:db8:1::1").post(c.path, "").want(201)
			guest.get("/healthz").want(200)
			time.Sleep(time.Second)
			guest.post(c.path, "").want(201)
		}, limitedTo(c.limits))
	}
}

func TestOnlyListedProxiesAreBelieved(t *testing.T) {
	_, proxies, err := net.ParseCIDR("10.0.0.0/24")
	must(t, err)
	for _, c := range []struct {
		peer    string
		proxies []*net.IPNet
		second  int
	}{
		{"10.0.0.1", nil, 429},
		{"127.0.0.1", nil, 429},
		{"10.0.0.1", []*net.IPNet{proxies}, 201},
		{"10.0.1.1", []*net.IPNet{proxies}, 429},
		{"127.0.0.1", []*net.IPNet{proxies}, 429},
	} {
		inBubble(t, func(_ *testing.T, s *site) {
			peer := s.guestAt(c.peer)
			peer.with("X-Forwarded-For", "198.51.100.1").post(games, "").want(201)
			peer.with("X-Forwarded-For", "198.51.100.2").post(games, "").want(c.second)
			// A client can write only what comes before its own address.
			peer.with("X-Forwarded-For", "198.51.100.3, 198.51.100.1").post(games, "").want(429)
		}, limitedTo(Limits{Requests: Rate{1, 1}}), func(config *Config) { config.TrustedProxies = c.proxies })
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
	}, limitedTo(Limits{Streams: 3, StreamsPerClient: 2}))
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
	listing := func(origins ...string) *site { return newSite(t, func(c *Config) { c.CORSOrigins = origins }) }

	s := listing()
	from(s, friend).post(games, "").refused(403, "forbidden", "--cors-origins")
	equal(t, "by default", from(s, friend).get("/healthz").header.Get(allowed), "")
	s.guest().with("Origin", "http://kalah.test").with("Sec-Fetch-Site", "same-origin").create("")

	s = listing(" https://Friend.example/")
	preflight := from(s, friend).with("Access-Control-Request-Method", "PATCH").do(http.MethodOptions, me, "").want(204)
	contains(t, preflight.header.Get("Access-Control-Allow-Methods"), "PATCH")
	contains(t, preflight.header.Get("Access-Control-Allow-Headers"), "Authorization")
	equal(t, "a listed site", from(s, friend).post(games, "").want(201).header.Get(allowed), friend)
	equal(t, "its errors", from(s, friend).get(me).want(401).header.Get(allowed), friend)
	from(s, "https://other.example").post(games, "").refused(403, "forbidden")

	equal(t, "every site", from(listing("*"), friend).post(games, "").want(201).header.Get(allowed), "*")
	for _, wrong := range []string{"friend.example", "https://*.example", friend + "/page"} {
		_, err := New(Config{CORSOrigins: []string{wrong}})
		equal(t, wrong+" is refused", err != nil, true)
	}
}
