package limits

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"kalah/game"
	"kalah/handlers/wire"
)

// Rate is a sustained rate, and how many may come at once.
type Rate struct {
	PerSecond float64
	Burst     int
}

// allowance keeps a token bucket for each client. A nil allowance refuses nobody.
type allowance struct {
	rate    Rate
	refusal error

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

func newAllowance(r Rate, refusal string) *allowance {
	if r.PerSecond <= 0 {
		return nil
	}
	return &allowance{rate: r, refusal: game.Refuse(wire.RateLimited, "%s", refusal), buckets: map[string]*rate.Limiter{}}
}

// take spends one token, or refuses a client that has none.
func (a *allowance) take(client string) error { return a.use(client, 1, 1) }

// require refuses a client whose bucket holds less than this.
func (a *allowance) require(client string, tokens int) error { return a.use(client, tokens, 0) }

// spend pays for something that has been done, and may leave the client in debt.
func (a *allowance) spend(client string, tokens int) {
	if a != nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		now := time.Now()
		a.bucket(client, now).ReserveN(now, min(tokens, a.rate.Burst))
	}
}

func (a *allowance) use(client string, needed, spent int) error {
	if a == nil {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	bucket := a.bucket(client, now)
	if short := float64(needed) - bucket.TokensAt(now); short > 0 {
		// A year keeps the wait under an absurdly low rate from overflowing.
		seconds := min(short/a.rate.PerSecond, 365*day.Seconds())
		return &ExceededError{Wait: time.Duration(seconds * float64(time.Second)), refusal: a.refusal}
	}
	bucket.ReserveN(now, spent)
	return nil
}

// bucket also forgets, once a minute, the clients whose buckets are full again.
func (a *allowance) bucket(client string, now time.Time) *rate.Limiter {
	if now.Sub(a.swept) > time.Minute {
		a.swept = now
		maps.DeleteFunc(a.buckets, func(_ string, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= float64(a.rate.Burst) })
	}
	bucket := a.buckets[client]
	if bucket == nil {
		bucket = rate.NewLimiter(rate.Limit(a.rate.PerSecond), a.rate.Burst)
		a.buckets[client] = bucket
	}
	return bucket
}
