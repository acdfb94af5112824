package handlers

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	"golang.org/x/time/rate"

	"kalah/game"
	"kalah/handlers/wire"
)

// Limits bound what clients may ask. A client is an IPv4 address or an IPv6
// /64. Each zero turns its limit off.
type Limits struct {
	// Requests, Games and Players are for one client, each second.
	Requests, Games, Players Rate
	// Streams counts open event streams and waits, of everyone and of one client.
	Streams, StreamsPerClient int
}

// Rate is a sustained rate, and how many may come at once.
type Rate struct {
	PerSecond float64
	Burst     int
}

// allowance is one Rate, kept for each client.
type allowance struct {
	clients *middleware.RateLimiterMemoryStore
	what    string
}

func newAllowance(r Rate, what string) allowance {
	if r.PerSecond <= 0 {
		return allowance{}
	}
	// A client is forgotten only once its burst would have refilled anyway.
	refill := time.Duration(float64(r.Burst) / r.PerSecond * float64(time.Second))
	return allowance{what: what, clients: middleware.NewRateLimiterMemoryStoreWithConfig(middleware.RateLimiterMemoryStoreConfig{
		Rate: rate.Limit(r.PerSecond), Burst: r.Burst, ExpiresIn: max(refill, time.Minute),
	})}
}

func (a allowance) take(c echo.Context) error {
	if a.clients == nil {
		return nil
	}
	if allowed, _ := a.clients.Allow(clientOf(c)); !allowed { // the memory store never fails
		return game.Refuse(wire.RateLimited, "Too many %s from your address. Wait for Retry-After, then go more slowly.", a.what)
	}
	return nil
}

type limiter struct {
	Limits
	requests, games, players allowance

	mu      sync.Mutex
	open    int
	openFor map[string]int
}

func newLimiter(limits Limits) *limiter {
	return &limiter{
		Limits: limits, requests: newAllowance(limits.Requests, "requests"),
		games: newAllowance(limits.Games, "new games"), players: newAllowance(limits.Players, "new players"),
		openFor: map[string]int{},
	}
}

// limited counts a request against its client's rate.
func (s *server) limited(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.limits.requests.take(c); err != nil {
			return err
		}
		return next(c)
	}
}

// openStream counts a stream or a wait until release is called.
func (l *limiter) openStream(c echo.Context) (release func(), _ error) {
	client := clientOf(c)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.StreamsPerClient > 0 && l.openFor[client] >= l.StreamsPerClient:
		return nil, game.Refuse(wire.RateLimited, "Your address has %d streams and waits open. Close some first.", l.StreamsPerClient)
	case l.Streams > 0 && l.open >= l.Streams:
		return nil, game.Refuse(game.Unavailable, "The server has as many streams and waits open as it can serve. Retry later.")
	}
	l.open++
	l.openFor[client]++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.open--
		if l.openFor[client]--; l.openFor[client] == 0 {
			delete(l.openFor, client)
		}
	}, nil
}

// clientOf names the caller for the limits. One IPv6 host commands a whole /64.
func clientOf(c echo.Context) string {
	ip := c.RealIP()
	if address, err := netip.ParseAddr(ip); err == nil && address.Is6() && !address.Is4In6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return ip
}

// clientAddress believes X-Forwarded-For only from the listed proxies. Left to
// itself, Echo believes every private address.
func clientAddress(proxies []*net.IPNet) echo.IPExtractor {
	if len(proxies) == 0 {
		return echo.ExtractIPDirect()
	}
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range proxies {
		trust = append(trust, echo.TrustIPRange(proxy))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}
