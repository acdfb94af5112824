package handlers

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"

	"kalah/ai"
	"kalah/handlers/wire"
)

// In this position pit 6 first wins by three seeds to one, and pit 5 first draws.
const twoChoices = "0,0,0,0,2,1,0/0,0,0,0,0,1,0/s"

func TestAnalysis(t *testing.T) {
	guest := newSite(t).guest()
	analyse := func(query string) wire.Analysis {
		return decode[wire.Analysis](guest.get("/api/v1/analysis?position=" + query).want(200))
	}
	got := analyse(twoChoices)
	equal(t, "best pit, score and moves", []int{got.BestPit, got.Score, len(got.Moves)}, []int{6, 2, 2})
	equal(t, "exact", got.Exact, true)
	equal(t, "whole turns", [][]int{got.BestTurn, got.Moves[0].WholeTurn, got.Moves[1].WholeTurn}, [][]int{{6, 5, 6}, {6, 5, 6}, {5, 6}})
	equal(t, "what was asked", []any{got.Position, analyse(twoChoices + "&avalanche=true").Rule}, []any{twoChoices, wire.Rule{Avalanche: true}})
	equal(t, "the line's start", got.Moves[0].Line[0], wire.Ply{Side: "south", Pit: 6})
	equal(t, "lines=1", len(analyse(twoChoices+"&lines=1").Moves), 1)
	equal(t, "a finished position", analyse("0,0,0,0,0,0,9/0,0,1,0,0,0,3/S"),
		wire.Analysis{Position: "0,0,0,0,0,0,9/0,0,0,0,0,0,4/s", Score: 5, Exact: true, BestTurn: []int{}, Moves: []wire.Line{}})
	equal(t, "its score for north", analyse("0,0,0,0,0,0,9/0,0,1,0,0,0,3/n").Score, -5)

	const loneSeed = "1,0,0,0,0,0,0/0,0,0,0,0,4,0/s"
	standard, emptyCapture := analyse(loneSeed).Score, analyse(loneSeed+"&emptyCapture=true").Score
	equal(t, "the rule matters", []int{standard, emptyCapture}, []int{3, -3})
	equal(t, "however it is spelt", analyse(loneSeed+"&empty_capture=True").Score, emptyCapture)
}

func TestAHintAssistsTheGameAndKeepsItsVersion(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.create(`{"position":"` + twoChoices + `"}`)
	equal(t, "best pit", decode[wire.Analysis](ada.post(at(g, "/hint"), "").want(200)).BestPit, 6)
	g.Assisted = true
	equal(t, "the game", ada.read(g), g)
	ada.playOut(g)
	ada.post(at(g, "/hint"), "").refused(409, "game_over")
}

func TestReview(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	g := ada.create(`{"opponent":"local","position":"` + twoChoices + `"}`)
	ada.get(at(g, "/review")).refused(409, "game_not_over")
	ada.playOut(g)
	equal(t, "the review", decode[wire.Review](s.guest().get(at(g, "/review")).want(200)).Moves, []wire.Verdict{
		{Side: "south", Pit: 5, Score: 0, BestPit: 6, BestScore: 2, Loss: 2, Exact: true},
		{Side: "south", Pit: 6, Score: 0, BestPit: 6, BestScore: 0, Exact: true},
	})
	review := func(moves string) reply {
		return s.guest().get("/api/v1/review?position=" + twoChoices + "&moves=" + moves)
	}
	equal(t, "without the game", review("5,6").want(200).body, ada.get(at(g, "/review")).body)
	equal(t, "before its end", decode[wire.Review](review("5").want(200)).Moves[0].Loss, 2)
	review("5,5").refused(422, "illegal_move", "Move 2")
	resigned := ada.act(ada.create(nearlyWon), "resign", "").Game
	equal(t, "a game with no moves", ada.get(at(resigned, "/review")).want(200).body, `{"moves":[]}`+"\n")
}

func TestAnAnalysisStopsWhenItsCallerHangsUp(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		searches := make(chan context.Context, 1)
		s.engine.before.Store(new(func(ctx context.Context) error {
			searches <- ctx
			<-ctx.Done()
			return ctx.Err()
		}))
		ctx, hangUp := context.WithCancel(t.Context())
		go s.guest().open(ctx, http.MethodGet, "/api/v1/analysis?timeMs=10000&position="+usualStart, nil) //nolint:errcheck // it is cancelled
		search := <-searches
		must(t, search.Err())
		hangUp()
		synctest.Wait()
		equal(t, "cancelled", search.Err() != nil, true)
	})
}

func TestAnAddressOverItsShareOfTheEngineGets429(t *testing.T) {
	s := newSite(t)
	s.engine.before.Store(new(func(context.Context) error { return ai.ErrOverShare }))
	s.guest().get("/api/v1/analysis?position="+usualStart).refused(429, "rate_limited", "Your address")
}

func TestAFailedSearchIsA503AndStoresNothing(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	g := ada.create("")
	for detail, fault := range map[string]func(context.Context) error{
		"more searches than it can serve": func(context.Context) error { return ai.ErrBusy },
		"could not do this":               func(context.Context) error { return errors.New("broken") },
		"tell its operator":               func(context.Context) error { panic("very broken") },
	} {
		s.engine.before.Store(&fault)
		ada.post(at(g, "/moves"), pit(1)).refused(503, "unavailable", detail)
		ada.post(at(g, "/hint"), "").refused(503, "unavailable", detail)
		ada.post(games, `{"first":"north"}`).refused(503, "unavailable", detail)
	}
	equal(t, "the games", ada.list("").Games, []wire.Game{g})
	contains(t, s.log.String(), "very broken")
}
