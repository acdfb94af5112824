package browser

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kalah/handlers/wire"
)

// choose picks a number from a drop-down list, whose pop-up is no part of the page.
func (p *tab) choose(name string, number int) {
	p.t.Helper()
	p.locate("select[name=" + name + "]")
	evaluate[chromedp.Void](p, fmt.Sprintf(`{
		const list = document.querySelector("select[name=%s]");
		list.value = "%d";
		list.dispatchEvent(new Event("change", { bubbles: true }));
	}`, name, number))
}

func TestTheLargestBoardOnTheSmallestPhone(t *testing.T) {
	p := newSite(t).visit(smallPhone, "")
	p.press("[name=new]", choice("level", "novice"), "summary", choice("deal", "fair"))
	p.choose("pits", 12)
	p.choose("seeds", 12)
	p.see("dialog", "Fair deals need six pits")
	p.press(choice("deal", "random"))
	p.inspect("more")
	p.press("[name=start]")
	p.see(".small-print", "12 pits · 12 seeds a pit · random deal · counts in no record")
	game := p.settle(0)
	if game.Pits != 12 || game.SeedsPerPit != 12 || game.Deal != "random" || game.Level != "novice" {
		t.Fatalf("the dialog started %+v", game)
	}
	p.see("[data-layout=upright]", "")
	p.press(hole("north", 1))
	p.see(".status p", "Choose a pit in the left column")
	p.press(hole("south", 12))
	game = p.settle(game.Version + 1)
	p.inspect("12-pits")

	// The keys go on along the keyboard's top row.
	played := len(game.History)
	p.keys("-")
	if game = p.settle(game.Version + 1); game.History[played].Pit != 11 {
		t.Errorf("the key after 0 played %+v, want pit 11", game.History[played])
	}
}

func TestOtherSizesFit(t *testing.T) {
	s := newSite(t)
	p := s.visit(smallPhone, "")
	for _, pits := range []int{1, 3, 4, 7, 9} {
		p.open(s.create(fmt.Sprintf(`{"opponent": "local", "pits": %d}`, pits)))
		for _, size := range []screen{onItsSide, desktop, phone, smallPhone} {
			p.checkLayout(fmt.Sprint(pits, " pits"), size, usualTextSize)
			p.photograph(fmt.Sprint(pits, "-pits"))
		}
		p.move(p.settle(0))
	}
}

func TestAnAvalancheIsSownLapByLap(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.create(`{"opponent": "local", "avalanche": true, "position": "1,1,0,2,0/1,0,3,1,0/s"}`))
	p.menu("help")
	p.see(".rules", "pick them all up and sow on")
	if text := p.texts(".rules")[0]; strings.Contains(text, "Capture.") {
		t.Errorf("Avalanche has no captures, but the rules say: %s", text)
	}
	p.photograph("avalanche-help")
	p.press("[data-close]")

	p.setSpeed("fast")
	probe[chromedp.Void](p, "film")
	p.press(hole("south", 1))
	p.seeBoard("0,0,1,0,1/2,1,3,1,0/n")
	p.see(".status p", "played pit 1 (3 laps)")
	got := probe[film](p, "filmed")
	want := []string{
		"1,1,0,2,0/1,0,3,1,0", "0,1,0,2,0/1,0,3,1,0", "0,2,0,2,0/1,0,3,1,0",
		"0,0,0,2,0/1,0,3,1,0", "0,0,1,2,0/1,0,3,1,0", "0,0,1,3,0/1,0,3,1,0",
		"0,0,1,0,0/1,0,3,1,0", "0,0,1,0,1/1,0,3,1,0", "0,0,1,0,1/2,0,3,1,0", "0,0,1,0,1/2,1,3,1,0",
	}
	if !slices.Equal(got.Boards, want) || !slices.Equal(got.Callouts, []string{"Lap 2", "Lap 3"}) {
		t.Errorf("the page showed %q with %q, want %q", got.Boards, got.Callouts, want)
	}
}

func TestALongAvalancheSpeedsUp(t *testing.T) {
	s := newSite(t)
	const setup = `{"opponent": "local", "avalanche": true, "pits": 12, "seedsPerPit": 8, "deal": "random", "randomSeed": 1}`
	var longest wire.Move
	for pit := 1; pit <= 12; pit++ {
		path := strings.TrimPrefix(s.create(setup), "#") + "/moves"
		if move := call[wire.Outcome](s, http.MethodPost, path, fmt.Sprintf(`{"pit": %d}`, pit)).Moves[0]; len(move.Steps) > len(longest.Steps) {
			longest = move
		}
	}
	p := s.visit(smallPhone, s.create(setup))
	p.setSpeed("fast")
	probe[chromedp.Void](p, "film", true)
	p.press(hole("south", longest.Pit))
	p.seeBoard(longest.Position)
	const fastBeatMs = 120
	if steps, paused := len(longest.Steps), probe[film](p, "filmed").PausedMs; steps < 150 || paused == 0 || paused > 60*fastBeatMs {
		t.Errorf("%d steps took %d ms", steps, paused)
	}
}

func TestARematchKeepsTheGamesSettings(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.create(`{"level": "casual", "pits": 4, "seedsPerPit": 2, "first": "north", "emptyCapture": true}`))
	game := p.settle(2)
	p.press("[name=resign]", "[name=yes]", "[name=rematch]")
	p.see(".status h2", "Your turn")
	if next := p.settle(0); next.ID == game.ID || next.Start != game.Start || next.Level != "casual" || !next.EmptyCapture {
		t.Errorf("the rematch of %+v is %+v", game, next)
	}
}

func TestAnotherLevelIsSuggested(t *testing.T) {
	p := newSite(t).visit(phone, "")
	// On one pit every move is forced: the first player wins with three seeds, and loses with two.
	playThree := func(seeds int) {
		p.press("[name=new]")
		p.see("dialog", "More")
		if len(p.texts("details[open]")) == 0 {
			p.press("summary")
		}
		p.choose("pits", 1)
		p.choose("seeds", seeds)
		p.press("[name=start]")
		p.seeNo("dialog")
		p.see("main:not([inert]) .small-print", fmt.Sprint(seeds, " seeds"))
		for played := range 3 {
			if played > 0 {
				p.seeNo(".offer")
				p.press("[name=rematch]")
			}
			p.see(".status h2", "Your turn")
			p.playOut(p.move)
		}
	}
	playThree(3)
	p.see(".offer", "You keep beating Medium.Try Skilled")
	p.inspect("suggestion")
	p.press("[name=level]")
	p.see(".owner.far small", "Skilled")
	playThree(2)
	p.see(".offer", "Skilled has won three in a row.Try Medium")
}

func TestAnalysingAGameAgainstTheComputerCountsAsAHint(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.create(`{"position": "`+tempting+`"}`))
	id := p.settle(0).ID
	p.keys("a")
	p.await("the address", "#/analysis?position="+tempting, func() []string { return []string{p.address()} })
	if !call[wire.Game](s, http.MethodGet, "/games/"+id, "").Assisted {
		t.Error("the game is still unaided")
	}
}

func TestTheFirstGameLoadsUnder60KB(t *testing.T) {
	p := newSite(t).visit(phone, "")
	p.move(p.settle(0))
	size := evaluate[int](p, `performance.getEntries().filter(({name}) => !name.includes("/api/")).reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)`)
	t.Logf("%d bytes", size)
	if size == 0 || size >= 60_000 {
		t.Errorf("the first game took %d bytes", size)
	}
}
