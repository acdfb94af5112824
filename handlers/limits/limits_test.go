package limits

import (
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

var defaults = Settings{Requests: 20_000, Games: 1000, Players: 20, DiskMB: 225, Streams: 5000}

// play stores a game and its moves, as the routes would.
func play(l *Limiter, record Record, moves int) error {
	if err := l.MayStore("client", record); err != nil {
		return err
	}
	l.Stored("client", record, 1)
	l.Stored("client", Ply, moves)
	return nil
}

func TestADayOfStoringStaysWithinTheDiskLimit(t *testing.T) {
	for record, moves := range map[Record]int{Game: 1000, Player: 0, Room: 0} {
		synctest.Test(t, func(t *testing.T) {
			l, stored := New(defaults.Config(), nil), 0
			for end := time.Now().Add(day); time.Now().Before(end); {
				if exceeded, ok := errors.AsType[*ExceededError](play(l, record, moves)); ok {
					time.Sleep(exceeded.Wait + time.Second)
				} else {
					stored += record.Bytes() + moves*Ply.Bytes()
				}
			}
			if stored < 215e6 || stored > 225e6 {
				t.Errorf("record %d: %d bytes were stored in a day", record, stored)
			}
			if err := l.MayStore("client", Move); err != nil {
				t.Errorf("the games in progress cannot be finished: %v", err)
			}
		})
	}
}

func TestABotCanPlayFlatOutForAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(defaults.Config(), nil)
		for second := range 3600 {
			for range 90 {
				if err := play(l, Game, 45); err != nil {
					t.Fatalf("after %d s: %v", second, err)
				}
			}
			time.Sleep(time.Second)
		}
	})
}

func TestClientsAreForgottenOnlyOnceTheyOweNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAllowance(Rate{PerSecond: 1, Burst: 1000}, "")
		a.spend("modest", 10)
		a.spend("greedy", 1000)
		time.Sleep(2 * time.Minute)
		if a.require("greedy", 121) == nil || len(a.buckets) != 1 {
			t.Errorf("the buckets are %v", a.buckets)
		}
	})
}

func TestTheClientBehindProxies(t *testing.T) {
	proxies, err := ParseProxies([]string{"10.0.0.0/24", "::1"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:1", []string{"198.51.100.1"}, "192.0.2.1"},
		{"10.0.0.1:1", nil, "10.0.0.1"},
		{"10.0.0.1:1", []string{"198.51.100.1:50123"}, "198.51.100.1"},
		{"10.0.0.1:1", []string{"forged, 198.51.100.1", "10.0.0.2:80"}, "198.51.100.1"},
		{"10.0.0.1:1", []string{"198.51.100.1, unknown"}, "10.0.0.1"},
		{"[::1]:1", []string{"[2001:db8::1]:50123"}, "2001:db8::/64"},
		{"[::1]:1", []string{"[2001:db8::1]"}, "2001:db8::/64"},
		{"[::ffff:10.0.0.1]:1", []string{"::ffff:198.51.100.1"}, "198.51.100.1"},
		{"[fe80::1%eth0]:1", nil, "fe80::/64"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := New(Config{}, proxies).Client(r); got != c.want {
			t.Errorf("%s forwarding %q: got %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}
