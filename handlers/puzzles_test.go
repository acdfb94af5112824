package handlers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kalah/handlers/wire"
)

const puzzles = "/api/v1/puzzles"

func (c caller) puzzle(rest string) wire.Puzzle {
	c.site.t.Helper()
	return decode[wire.Puzzle](c.get(puzzles + rest).want(200))
}

func TestAPuzzleIsListedAndItsSolutionIsOneWholeTurn(t *testing.T) {
	guest := newSite(t).guest()
	index := decode[map[string][]string](guest.get(puzzles).want(200))
	for _, difficulty := range []string{"easy", "medium", "hard"} {
		p := guest.puzzle("/random?difficulty=" + difficulty)
		equal(t, p.ID+" is listed", []any{p.Difficulty, slices.Contains(index[difficulty], p.ID)}, []any{difficulty, true})
		equal(t, "by its id", guest.puzzle("/"+p.ID), p)

		pits := strings.ReplaceAll(strings.Trim(fmt.Sprint(p.Solution), "[]"), " ", ",")
		moves := guest.replay(fmt.Sprintf("%s&emptyCapture=%t&moves=%s", p.Position, p.EmptyCapture, pits)).Moves
		equal(t, p.ID+": the turn's end", slices.IndexFunc(moves, func(m wire.Move) bool { return !m.ExtraTurn }), len(p.Solution)-1)
	}
	guest.puzzle("/random")
	guest.get(puzzles+"/random?difficulty=casual").refused(422, invalid, "easy, medium, hard")
	guest.get(puzzles+"/nothing").refused(404, "not_found", "no such puzzle")
}

func TestThePuzzleOfTheDayChangesAtMidnight(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) { // a bubble's clock starts at midnight UTC
		today := s.guest().puzzle("/daily")
		time.Sleep(24*time.Hour - time.Second)
		equal(t, "that evening", s.guest().puzzle("/daily"), today)
		time.Sleep(time.Second)
		equal(t, "the same the next day", s.guest().puzzle("/daily").ID == today.ID, false)
	})
}
