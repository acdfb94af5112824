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
				seat, err := p.Join(class)
				if err != nil {
					t.Error(err)
					return
				}
				defer seat.Leave()
				for ; seat.Hold(ctx); held[i]++ {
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
	var last *Seat
	for range seatsPerCore[Study] {
		last, _ = p.Join(Study)
	}
	if _, err := p.Join(Study); !errors.Is(err, ErrFull) {
		t.Errorf("one study too many: %v", err)
	}
	if _, err := p.Join(Play); err != nil {
		t.Errorf("a game: %v", err)
	}
	last.Leave()
	if _, err := p.Join(Study); err != nil {
		t.Errorf("a study after one left: %v", err)
	}
}

func TestABorrowedCoreIsWantedBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(1)
		if !p.Borrow() || p.Borrow() || p.Wanted() {
			t.Fatal("the one idle core should be lent once")
		}
		seat, _ := p.Join(Play)
		held := make(chan bool)
		go func() { held <- seat.Hold(t.Context()) }()
		synctest.Wait()
		if !p.Wanted() {
			t.Error("a waiting game does not want the core")
		}
		if p.Return(); !<-held {
			t.Error("the game did not get the core")
		}
	})
}
