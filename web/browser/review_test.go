package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"kalah/handlers/wire"
)

// thrownAway is a game from chained. South's first move loses two seeds of its win, and its second loses the game.
// Moves 3 to 5 lose more seeds, and move 4 is north's.
var thrownAway = []int{5, 4, 6, 1, 5, 4, 3, 2, 3, 6}

// playedGame plays a two-player game from chained, and returns its address.
func (s *site) playedGame(pits []int) string {
	s.t.Helper()
	address := s.localGame(chained)
	for _, pit := range pits {
		s.callAs("", address[1:]+"/moves", fmt.Sprintf(`{"pit": %d}`, pit))
	}
	return address
}

func TestTheReviewTeachesOnAPhone(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, s.playedGame(thrownAway))
	p.press("[name=review]")
	p.see(".review .status h2", "Player 2 wins, 28 to 20")
	p.see(".review .status p", "Move 2 decided the game: Player 1’s pit 4 turned a win into a loss.")
	decided := s.after(chained, 5).Position
	p.seeBoard(decided)
	p.see(hole("south", 4), "Played")
	p.see(hole("south", 1), "Better")
	if got, want := p.texts(".mistakes td"), []string{"1", "3", "2", "0", "1", "4"}; !slices.Equal(got, want) {
		t.Errorf("the table of mistakes has %q, want %q", got, want)
	}
	if grave, all := len(p.texts(".graph .grave")), len(p.texts(".graph .mistake")); grave != 1 || all != 5 {
		t.Errorf("the graph marks %d mistakes, %d of them grave", all, grave)
	}
	p.inspect("review-summary")

	p.press("[name=mistake]")
	p.see(".status p", "a mistake that turned a win into a loss. Pit 1 was better.")
	p.press("[name=retry]")
	p.see(".status h2", "Find a turn that keeps the win")
	p.see(".footing", "Mistake 2 of 5")
	p.playTurn(decided, []int{3})
	p.see(".status p", "The reply is pit")
	p.inspect("retry")
	p.reload()
	p.see(".footing", "Mistake 2 of 5")
	p.playTurn(decided, s.solve(decided).BestTurn)
	p.see(".status.won", "")
	p.press("[name=next]")
	p.see(".status p", "At move 3, pit 6 only lost 4 seeds.")

	p.press("[name=review]", "[name=analyse]")
	p.seeAddress("&moves=" + joinPits(thrownAway, ",") + "&at=2")
	p.see(".analysis .status h2", "North wins by 4")
	p.goBack()
	p.see(".review .status h2", "Move 3 of 10")
}

func TestTheReviewByKeyboard(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.playedGame(thrownAway)+"/review")
	p.see(".status p", "Move 2 decided")
	p.keys(kb.ArrowRight)
	p.see(".status p", "Player 1 played pit 5, a mistake that only lost 2 seeds.")

	// Of two equally good turns, the one that the engine would not choose is right as well.
	p.keys("t")
	p.see(".status h2", "Find the best turn")
	p.playTurn(chained, s.solve(chained).Moves[1].WholeTurn)
	p.see(".status.won", "")
	p.keys("r")

	for i := range thrownAway {
		p.see(".review .status h2", fmt.Sprintf("Move %d of 10", i+1))
		p.keys(kb.ArrowRight)
		p.seeBoard(s.after(chained, thrownAway[:i+1]...).Position)
	}
	p.see("[name=play][aria-disabled=true]", "")
	p.keys("mmm")
	p.see(".status h2", "Move 3 of 10")
	p.reload()
	p.see(".status h2", "Move 3 of 10")
	p.keys("p")
	p.see(".status h2", "turn")
	if game := p.settle(0); game.Start != s.after(chained, 5, 4).Position || game.Opponent != "local" {
		t.Errorf("playing on gave %+v", game)
	}
	p.goBack()
	p.see(".review .status h2", "Move 3 of 10")
	p.keys(kb.Home)
	p.see(".status p", "Move 2 decided")
}

func TestAGameGivenUpWasNotDecidedByTheWinnersMistake(t *testing.T) {
	s := newSite(t)
	address := s.playedGame([]int{3})
	s.callAs("", address[1:]+"/resign", "")
	s.visit(desktop, address+"/review").see(".status p", "Player 2 resigned. Move 1 was the worst mistake")
}

func TestTheReviewsCaptionStaysOnTheMoveBeingSown(t *testing.T) {
	s := newSite(t)
	p := s.visit(desktop, s.playedGame(thrownAway)+"/review?at=3")
	p.setSpeed("fast")
	p.see(".status p", "Player 2 played pit 1")
	probe[chromedp.Void](p, "freezeAt", hole("north", 1)+" .count", "0")
	p.press("[name=forward]")
	p.see(hole("north", 1)+".empty", "")
	p.seeAddress("?at=4")
	p.see(".status h2", "Move 4 of 10")
	p.see(".owner.active", "Player 2")
}

func TestYourGamesPutsUnfinishedGamesFirstAndMarksUncountedOnes(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "")
	oldest := p.move(p.settle(0))
	token := evaluate[string](p, `JSON.parse(localStorage.getItem("kalah.players"))[0].token`)
	resigned := func(setup string) wire.Game {
		return s.callAs(token, "/games/"+s.callAs(token, "/games", setup).ID+"/resign", "")
	}
	counted, playedOn := resigned(`{}`), resigned(`{"position": "`+chained+`"}`)
	for range 101 {
		s.callAs(token, "/games", `{"first": "north", "level": "easy"}`)
	}

	p.menu("games")
	p.see(".past-games .unfinished", "Resume")
	listed := evaluate[[]string](p, `[...document.querySelectorAll(".past-games li a")].map(({ hash }) => hash.split("/")[2])`)
	if want := []string{oldest.ID, playedOn.ID, counted.ID}; !slices.Equal(listed, want) {
		t.Errorf("the list is %q, want %q", listed, want)
	}
	if marks := strings.Join(p.texts(".past-games .standing"), ";"); marks != "From a position, not counted" {
		t.Errorf("the games are marked %q", marks)
	}
	p.see(".finished li:first-child", "not counted")
	p.inspect("your-games")
}
