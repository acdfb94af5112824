package browser

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
)

// film is what probe.js saw happen on the board.
type film struct {
	Boards    []string `json:"boards"`
	Callouts  []string `json:"callouts"`
	Travelled bool     `json:"travelled"`
	// PausedMs adds up the waits that the sowing asked for, which a busy machine does not stretch.
	PausedMs int `json:"pausedMs"`
}

// lastMoves has an extra turn in pit 6, and then in pit 1 a capture that ends the game.
const (
	lastMoves      = "1,0,0,0,0,1,10/2,0,1,0,3,0,12/s"
	afterExtraTurn = "1,0,0,0,0,0,11/2,0,1,0,3,0,12/s"
	afterLastMoves = "0,0,0,0,0,0,15/0,0,0,0,0,0,15/s"
)

func (p *tab) filmLastMoves() film {
	p.t.Helper()
	p.setSpeed("fast")
	probe[chromedp.Void](p, "film")
	p.press(hole("south", 6))
	p.seeBoard(afterExtraTurn)
	p.see(".status p", "Player 1 played pit 6 and earned an extra turn.")
	p.press(hole("south", 1))
	p.seeBoard(afterLastMoves)
	p.see(".status p", "captured 4 seeds. The 3 seeds left went to Player 2’s store.")
	p.see(".status h2", "A draw, 15 each")
	return probe[film](p, "filmed")
}

func TestExtraTurnCaptureAndSweepAreShown(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.localGame(lastMoves))
	got := p.filmLastMoves()
	want := film{
		Boards: []string{
			"1,0,0,0,0,1,10/2,0,1,0,3,0,12", "1,0,0,0,0,0,10/2,0,1,0,3,0,12", "1,0,0,0,0,0,11/2,0,1,0,3,0,12",
			"0,0,0,0,0,0,11/2,0,1,0,3,0,12", "0,1,0,0,0,0,11/2,0,1,0,3,0,12",
			"0,0,0,0,0,0,11/2,0,1,0,3,0,12", "0,0,0,0,0,0,11/2,0,1,0,0,0,12", "0,0,0,0,0,0,15/2,0,1,0,0,0,12",
			"0,0,0,0,0,0,15/0,0,1,0,0,0,12", "0,0,0,0,0,0,15/0,0,0,0,0,0,12", "0,0,0,0,0,0,15/0,0,0,0,0,0,15",
		},
		Callouts:  []string{"Extra turn", "Captured 4 seeds", "Final sweep"},
		Travelled: true,
		PausedMs:  got.PausedMs,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the sowing (-want +got):\n%s", diff)
	}
	p.reload()
	p.see(".status p", "captured 4 seeds")
}

func TestReducedMotionMovesNothingAndSaysEverything(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.localGame(lastMoves))
	p.prefer("reduced-motion", "reduce")
	if got := p.filmLastMoves(); got.Travelled || len(got.Callouts) != 3 {
		t.Errorf("with reduced motion the page showed %+v", got)
	}
}

func TestOwnSowingStartsWhileTheComputerThinks(t *testing.T) {
	s := newSite(t)
	// The computer's only move is pit 1.
	p := s.visit(phone, s.create(`{"position": "1,1,0,0,0,0,0/3,0,0,0,0,0,0/s"}`))
	p.setSpeed("fast")
	before := probe[[]string](p, "seedsOf", hole("south", 2))
	_, release := s.hold("/reply")
	p.press(hole("south", 1))
	p.seeBoard("0,2,0,0,0,0,0/3,0,0,0,0,0,0/n")
	p.see(".status h2", "Computer is thinking")
	if after := probe[[]string](p, "seedsOf", hole("south", 2)); !slices.Contains(after, before[0]) {
		t.Errorf("the seed at %s moved when another fell beside it: %q", before[0], after)
	}

	probe[chromedp.Void](p, "film")
	release()
	p.seeBoard("0,2,0,0,0,0,0/0,1,1,1,0,0,0/s")
	if boards := probe[film](p, "filmed").Boards; len(boards) != 5 {
		t.Errorf("want the computer's pickup and three seeds one by one, got %q", boards)
	}
	p.see(hole("north", 1), "Last")
	p.reload()
	p.see(hole("north", 1), "Last")
}

func TestTapsSkipAheadAndPlayNothing(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.localGame("9,1,1,1,1,1,0/1,1,1,1,1,1,0/s"))
	p.setSpeed("fast")
	probe[chromedp.Void](p, "freezeAt", hole("south", 2)+" .count", "2")
	p.press(hole("south", 1))
	p.see(hole("south", 2)+" .count", "2")
	p.see(".status h2", "Player 1 is sowing")
	const after = "0,2,2,2,2,2,1/2,2,2,1,1,1,0/n"
	p.drum(hole("north", 6), 6, func() { p.seeBoard(after) })
	p.seeBoard(after)
	if history := p.game().History; len(history) != 1 {
		t.Errorf("the taps that skipped also played: %+v", history)
	}
}
