package browser

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kalah/handlers/wire"
)

const (
	opening = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"
	// chained is quickly proven, and its best turn has several moves.
	chained = "2,0,1,3,2,1,14/1,3,0,2,4,0,15/s"
)

// after returns where some moves lead from a position.
func (s *site) after(position string, pits ...int) wire.Replay {
	s.t.Helper()
	return call[wire.Replay](s, http.MethodGet, "/position?position="+position+"&moves="+joinPits(pits, ","), "")
}

func (s *site) solve(position string) wire.Analysis {
	s.t.Helper()
	return call[wire.Analysis](s, http.MethodGet, "/analysis?timeMs=10000&position="+position, "")
}

func joinPits(pits []int, separator string) string {
	return strings.Join(strings.Fields(strings.Trim(fmt.Sprint(pits), "[]")), separator)
}

// spell writes a turn as the client does.
func spell(pits []int) string {
	return "pit " + strings.Replace(joinPits(pits, ", "), ", ", ", then ", 1)
}

func (p *tab) goBack() { evaluate[chromedp.Void](p, "history.back()") }

func TestAnalysisBoardOnAPhone(t *testing.T) {
	// No move of its best turn has an equal, between which two analyses might choose differently.
	const start = "2,0,1,3,2,2,14/1,3,0,3,4,0,15/s"
	s := newSite(t)
	p := s.visit(phone, "#/analysis?position="+start)
	analysis := s.solve(start)
	if len(analysis.BestTurn) < 2 {
		t.Fatalf("the best turn is %v", analysis.BestTurn)
	}
	p.see(".status p", "South’s best turn: tap "+spell(analysis.BestTurn)+". This is proven.")
	p.see(hole("south", analysis.BestTurn[0])+" .tag", "1st")
	for _, move := range analysis.Moves {
		score := strings.NewReplacer("-", "−", "+0", "0").Replace(fmt.Sprintf("%+d", move.Score))
		p.see(hole("south", move.Pit)+" .note [aria-hidden]", score)
	}

	p.press("[name=best]")
	replied := s.after(start, analysis.BestTurn...)
	p.seeBoard(replied.Position)
	line := slices.Concat(analysis.BestTurn, replied.LegalMoves[:1])
	p.press(hole("north", replied.LegalMoves[0]))
	p.seeBoard(s.after(start, line...).Position)
	p.press("[name=back]", "[name=flip]")
	p.see(".status p", "North’s best turn")
	p.inspect("analysis")
	p.seeAddress(fmt.Sprintf("&moves=%s&at=%d&near=north", joinPits(line, ","), len(line)-1))

	shared := s.visit(phone, p.address())
	shared.seeBoard(replied.Position)
	shared.see(".owner.near", "North")
	shared.press("[name=review]")
	shared.see(".review .mistakes", "North")
	shared.press("[name=close]", ".moves li")
	shared.seeBoard(start)

	// North takes the near side of the new game, which is south.
	p.press("[name=play]", choice("level", "strong"))
	p.inspect("play-on")
	p.press("[name=start]")
	p.see(".status h2", "Your turn")
	rows := strings.Split(replied.Position, "/")
	if game := p.settle(0); game.Start != rows[1]+"/"+rows[0]+"/s" || game.Level != "strong" {
		t.Errorf("playing on from %s gave %+v", replied.Position, game)
	}
}

func TestAnalysisBoardByKeyboard(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, "#/analysis?rule=emptyCapture&position="+chained)
	play := func(key string, line ...int) {
		t.Helper()
		p.keys(key)
		p.seeBoard(s.after(chained+"&emptyCapture=true", line...).Position)
	}
	play("6", 6)
	play("5", 6, 5)
	play("1", 6, 5, 1)
	play(kb.Home)
	play(kb.ArrowRight, 6)
	play("4", 6, 4) // a branch
	p.seeAddress("&rule=emptyCapture&moves=6,4")
	play("o", 6, 5)
	play(kb.End, 6, 5, 1)
	play("o", 6, 4)

	p.goBack()
	p.seeAddress("&moves=6,5,1&at=1")
	p.seeBoard(s.after(chained, 6).Position)
	p.reload()
	play(kb.ArrowLeft)
	best := s.solve(chained + "&emptyCapture=true").BestTurn
	p.see(".status p", spell(best)+". This is proven.")
	play("h", best...)

	p.keys(kb.Home + "uf")
	p.see("[data-layout=upright] .owner.near", "North")
	p.keys("p")
	p.see("[name=start]:focus", "")
	p.keys(kb.Enter)
	p.see(".status h2", "Your turn")
	if game := p.settle(0); game.Start != chained || !game.EmptyCapture {
		t.Errorf("playing on gave %+v", game)
	}
}

func TestAQuickAnalysisComesFirstAndAnUnwantedOneIsCancelled(t *testing.T) {
	s := newSite(t)
	asked, cancelled := make(chan string, 16), make(chan string, 16)
	s.intercept("/analysis", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if ms, _ := strconv.Atoi(r.FormValue("timeMs")); ms <= 100 {
			next.ServeHTTP(w, r)
			return
		}
		asked <- r.FormValue("position")
		<-r.Context().Done()
		cancelled <- r.FormValue("position")
	})
	expect := func(what string, positions chan string, want string) {
		t.Helper()
		eventually(t, func() error {
			if len(positions) == 0 || <-positions != want {
				return fmt.Errorf("the longer analysis of %s was not %s", want, what)
			}
			return nil
		})
	}

	const unproven = "9,8,7,9,8,7,9,8,0/7,8,9,7,8,9,7,8,0/s"
	p := s.visit(desktop, "#/analysis?position="+unproven)
	p.see(hole("south", 8)+" .note", "≈")
	p.see(".status p", "Still thinking")
	expect("asked for", asked, unproven)
	p.keys("4")
	expect("cancelled by a move", cancelled, unproven)
	next := s.after(unproven, 4).Position
	expect("asked for", asked, next)
	p.keys("s")
	expect("cancelled by leaving", cancelled, next)
}

func TestABrokenLinkSaysWhatIsWrong(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "#/analysis?position="+opening+"&rule=Standard&moves=3,6).")
	p.networkFails.Store(true)
	p.seeBoard(s.after(opening, 3, 6).Position)
	p.seeNo("dialog")

	for _, broken := range []struct {
		address, says string
		shows         []int
	}{
		{"?moves=3,3,1", "Move 2, pit 3, cannot be played: that pit on south's side is empty.", []int{3}},
		{"?moves=3,6,9", "this board's pits are 1 to 6", []int{3, 6}},
		{"?moves=3,six", "Move 2 is “six”", []int{3}},
		{"?moves=3,6&at=7", "“7”, but it must be from 0 to 2", []int{3, 6}},
		{"?avalanche=true", "a part called “avalanche”", nil},
		{"?rule=oware", "the rule “oware”", nil},
		{"/review?moves=3,3", "Move 2, pit 3, cannot be played", []int{3}},
	} {
		p.open("#/analysis" + broken.address + "&position=" + opening)
		p.see(".broken-link", broken.says)
		p.seeBoard(s.after(opening, broken.shows...).Position)
	}
	p.inspect("broken-link")
}
