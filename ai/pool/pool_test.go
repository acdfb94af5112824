package pool

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// share runs one goroutine for each class given, for a simulated second, and
// returns the milliseconds for which each held a core.
func share(t *testing.T, cores int, classes ...Class) []int {
	return shareAmong(t, cores, func(int) string { return "" }, classes)
}

func shareAmong(t *testing.T, cores int, clientOf func(int) string, classes []Class) []int {
	held := make([]int, len(classes))
	synctest.Test(t, func(t *testing.T) {
		p := New(cores)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var (
			all     sync.WaitGroup
			running atomic.Int32
		)
		for i, class := range classes {
			all.Go(func() {
				ticket, err := p.Join(class, clientOf(i))
				if err != nil {
					t.Error(err)
					return
				}
				defer ticket.Leave()
				for ; ticket.Hold(ctx); held[i]++ {
					if int(running.Add(1)) > cores {
						t.Error("more work runs than there are cores")
					}
					time.Sleep(time.Millisecond)
					running.Add(-1)
				}
			})
		}
		all.Wait()
		if running, waiting := p.Load(); running != 0 || waiting != 0 {
			t.Errorf("%d cores in use and %d waiting after everyone left", running, waiting)
		}
	})
	return held
}

func TestGamesShareTheCoresEvenly(t *testing.T) {
	for _, ms := range share(t, 2, make([]Class, 20)...) {
		if ms < 95 || ms > 105 {
			t.Errorf("one of 20 games had %d ms of two cores", ms)
		}
	}
}

func TestStudiesGetALittleAndBackgroundWorkNothingWhileGamesWait(t *testing.T) {
	held := share(t, 1, Play, Study, Study, Study, Background)
	if studies := held[1] + held[2] + held[3]; held[0] < 850 || studies < 100 || held[4] > 2 {
		t.Errorf("the shares are %v ms", held)
	}
}

func TestAFullClassRefusesOnlyItsOwn(t *testing.T) {
	p := New(1)
	var last *Ticket
	for range ticketsPerCore[Study] {
		last, _ = p.Join(Study, "")
	}
	if _, err := p.Join(Study, ""); !errors.Is(err, ErrFull) {
		t.Errorf("one study too many: %v", err)
	}
	if _, err := p.Join(Play, ""); err != nil {
		t.Errorf("a game: %v", err)
	}
	last.Leave()
	if _, err := p.Join(Study, ""); err != nil {
		t.Errorf("a study after one left: %v", err)
	}
}

func TestOneSearchGetsAsMuchAsAnotherClientsHundred(t *testing.T) {
	for _, class := range []Class{Play, Study} {
		classes := append([]Class{class}, make([]Class, 100)...)
		for cores := 1; cores <= 2; cores++ {
			held := shareAmong(t, cores, func(i int) string { return []string{"modest", "greedy"}[min(i, 1)] }, classes)
			if want := 500 * cores; held[0] < want-110 || held[0] > want+10 {
				t.Errorf("on %d cores, the lone search had %d ms, not %d", cores, held[0], want)
			}
		}
	}
}

func TestOnlyTheClientPastItsShareIsRefused(t *testing.T) {
	p := New(2)
	for _, class := range []Class{Play, Study} {
		var err error
		for range 700 {
			_, err = p.Join(class, "greedy")
		}
		if _, other := p.Join(class, "modest"); !errors.Is(err, ErrOverShare) || other != nil {
			t.Errorf("the greedy client got %v, and the modest one %v", err, other)
		}
	}
}

func TestABorrowedCoreIsWantedBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(1)
		if !p.Borrow() || p.Borrow() || p.Wanted() {
			t.Fatal("the one idle core should be lent once")
		}
		ticket, _ := p.Join(Play, "")
		held := make(chan bool)
		go func() { held <- ticket.Hold(t.Context()) }()
		synctest.Wait()
		if !p.Wanted() {
			t.Error("a waiting game does not want the core")
		}
		if p.Return(); !<-held {
			t.Error("the game did not get the core")
		}
	})
}
