package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"kalah/handlers/wire"
)

// playTurn plays pits from a position, by keyboard on a desktop and else by touch.
func (p *tab) playTurn(position string, pits []int) {
	p.t.Helper()
	for i, pit := range pits {
		before := p.site.after(position, pits[:i]...)
		p.seeBoard(before.Position)
		if hole(before.Turn, pit) == p.lastPit {
			time.Sleep(doubleTap)
		}
		if p.screen.touch {
			p.press(hole(before.Turn, pit))
		} else {
			p.lastPit = hole(before.Turn, pit)
			p.keys(strconv.Itoa(pit))
		}
	}
}

// puzzle waits for a puzzle other than the last, and returns it with its rule after its position, as a query has it.
func (p *tab) puzzle(last wire.Puzzle) (puzzle wire.Puzzle) {
	p.t.Helper()
	eventually(p.t, func() error {
		id := evaluate[string](p, `document.querySelector("main:not([inert]) .shelves") ? location.hash.split("/")[2] : ""`)
		if id == "" || id == last.ID {
			return fmt.Errorf("the address is %s", p.address())
		}
		puzzle = call[wire.Puzzle](p.site, http.MethodGet, "/puzzles/"+id, "")
		return nil
	})
	p.seeBoard(puzzle.Position)
	puzzle.Position += "&emptyCapture=" + strconv.FormatBool(puzzle.EmptyCapture)
	return puzzle
}

// wrongTurn returns a whole turn that is not a puzzle's solution.
func (s *site) wrongTurn(puzzle wire.Puzzle) (pits []int) {
	start := s.after(puzzle.Position)
	for now := start; now.Turn == start.Turn; now = s.after(puzzle.Position, pits...) {
		pit := now.LegalMoves[0]
		if len(pits) < len(puzzle.Solution) && pit == puzzle.Solution[len(pits)] {
			pit = now.LegalMoves[len(now.LegalMoves)-1]
		}
		pits = append(pits, pit)
	}
	if slices.Equal(pits, puzzle.Solution) {
		s.t.Fatalf("puzzle %s leaves no choice", puzzle.ID)
	}
	return pits
}

func TestPuzzlesOnAPhone(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "")
	p.menu("puzzles")
	daily := p.puzzle(wire.Puzzle{})
	if want := call[wire.Puzzle](s, http.MethodGet, "/puzzles/daily", ""); daily.ID != want.ID {
		t.Errorf("a first visit shows %s, want the day's %s", daily.ID, want.ID)
	}
	p.see(".status h2", "Find the one turn that "+daily.Goal+"s")
	p.see("[name=analyse][aria-disabled=true]", "")
	p.inspect("puzzle")
	p.playTurn(daily.Position, daily.Solution)
	p.see(".status p", "You found "+spell(daily.Solution))
	p.see(".tally", "Streak 1 · Best 1 · Solved 1")

	p.press("[name=hard]")
	hard := p.puzzle(daily)
	if hard.Difficulty != "hard" {
		t.Errorf("Hard gave %+v", hard)
	}
	wrong := s.wrongTurn(hard)
	p.playTurn(hard.Position, wrong)
	p.see(".status h2", "Not that one")
	p.see(".tally", "Streak 0 · Best 1")

	// A reload does not make a first try of the second.
	p.reload()
	p.playTurn(hard.Position, hard.Solution)
	p.see(".tally", "Streak 0 · Best 1 · Solved 2")
	p.press("[name=analyse]")
	p.see(".analysis .status p", "tap "+spell(hard.Solution))
}

func TestAWrongTryIsRefutedByKeyboard(t *testing.T) {
	s := newSite(t)
	// It stands in for a puzzle whose wrong turn is known not to end the game.
	puzzle := wire.Puzzle{ID: "known", Position: chained, Difficulty: "easy", Goal: "win", Solution: []int{1}}
	s.intercept("/puzzles/known", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		_ = json.NewEncoder(w).Encode(puzzle)
	})
	p := s.visit(desktop, "#/puzzles/known")
	p.keys("3")
	reply := s.solve(s.after(chained, 3).Position)
	p.see(".status p", fmt.Sprintf("The reply is %s. Opponent wins by %d", spell(reply.BestTurn), reply.Score))
	p.seeBoard(s.after(reply.Position, reply.BestTurn...).Position)

	p.keys("h")
	p.see(".status p", "Play pit 1.")
	p.seeBoard(s.after(chained, 1).Position)
	p.see(".tally", "Solved 0")
	p.keys("t")
	p.playTurn(chained, puzzle.Solution)
	p.see(".status h2", "That’s it")
	p.see(".tally", "Streak 0 · Best 0 · Solved 1")

	p.networkFails.Store(true)
	p.open("#/puzzles/nonsense")
	p.see(".problem", "no puzzle has that name")
}

func TestSolvedPuzzlesAreNotRepeated(t *testing.T) {
	s := newSite(t)
	index := call[wire.PuzzleIndex](s, http.MethodGet, "/puzzles", "")
	p := s.visit(desktop, "")
	progress, _ := json.Marshal(map[string]any{"solved": index.Easy[1:]})
	evaluate[chromedp.Void](p, fmt.Sprintf("localStorage.setItem('kalah.puzzles', %q)", progress))

	p.open("#/puzzles/easy")
	last := p.puzzle(wire.Puzzle{})
	if last.ID != index.Easy[0] {
		t.Fatalf("got puzzle %s, but only %s is unsolved", last.ID, index.Easy[0])
	}
	p.playTurn(last.Position, last.Solution)
	p.see(".tally", "Streak 1")
	p.keys("n")
	p.seeNotice("You have solved every easy puzzle")
	if next := p.puzzle(last); next.Difficulty != "medium" {
		t.Errorf("after the last easy puzzle came %+v", next)
	}
}
