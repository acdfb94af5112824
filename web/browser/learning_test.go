package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

func TestPointingAtAPitShowsWhereItEnds(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.create(`{"position": "1,1,4,0,1,0,0/11,1,1,1,1,1,0/s"}`))
	p.hover(hole("south", 3))
	p.see(hole("south", 7)+" .tag", "Extra turn")
	p.hover(hole("south", 5))
	p.see(hole("south", 6)+" .tag", "Capture 12")
	p.see(hole("south", 5), "Your pit 5, 1 seed. Ends in your pit 6: capture 12.")
	p.hover(".status h2")
	p.seeNo(".tag")

	p.keys(strings.Repeat("\t", len(p.texts(".masthead :is(a, button)"))+1)) // past the menu
	p.see(hole("south", 1)+":focus-visible", "Your pit 1")
	p.see(hole("south", 2)+" .tag", "Ends here")
	p.keys("\t\t\t\t")
	p.see(hole("south", 6)+" .tag", "Capture 12")
	p.inspect("preview")
	p.keys(kb.Enter)
	if game := p.settle(2); game.History[0].Pit != 5 {
		t.Errorf("Enter on pit 5 played %+v", game.History)
	}
}

func TestHoldingAPitShowsWhereItEndsAndPlaysNothing(t *testing.T) {
	p := newSite(t).visit(phone, "")
	start := p.settle(0)
	x, y := p.locate(hole("south", 3))
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		command(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	p.see(hole("south", 7)+" .tag", "Extra turn")
	touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x, Y: y + 100})
	touch(input.DispatchTouchEventTypeTouchEnd)
	p.seeNo(".tag")

	p.touch(x, y, time.Second)
	p.press(hole("south", 1))
	if game := p.settle(start.Version + 1); game.History[0].Pit != 1 {
		t.Errorf("a finger that looked at pit 3 played it: %+v", game.History)
	}
}

// tempting is won by the capture from pit 1, and lost by any other move.
const tempting = "1,0,0,0,0,2,10/0,0,0,0,8,0,12/s"

func TestHint(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.create(`{"position": "`+tempting+`"}`))
	p.settle(0)
	p.keys("h")
	p.see(".status p", "Hint: pit 1. With best play you win by 9.")
	p.see(hole("south", 1), "Hint")
	p.keys("1")
	p.see(".status h2", "You win, 21 to 12")
	p.seeNo("[data-mark=best]")
}
