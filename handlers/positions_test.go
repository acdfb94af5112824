package handlers

import (
	"strings"
	"testing"

	"kalah/handlers/wire"
)

const (
	usualStart = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"
	positionOf = "/api/v1/position?position="
)

func (c caller) replay(query string) wire.Replay {
	c.site.t.Helper()
	return decode[wire.Replay](c.get(positionOf + query).want(200))
}

func TestAPositionGetsThroughAQueryAsPeopleWriteIt(t *testing.T) {
	guest := newSite(t).guest()
	for _, written := range []string{
		"1,2,3/4,5,6/s", "1,2,3;4,5,6", "1,2,3|4,5,6|S", "1+2+3+/+4+5+6", "1%202%203%3B4%205%206", "[1,2,3][4,5,6]",
		"(1,+2,+3);+(4,+5,+6);+south", "<2,3,6,1,2,4,5>", "%3C2%2C3%2C6%2C1%2C2%2C4%2C5%3E&moves=",
	} {
		equal(t, written, guest.replay(written).Position, "1,2,3/4,5,6/s")
	}
}

func TestAnImpossiblePositionIsMarkedWhereItIsWrong(t *testing.T) {
	guest := newSite(t).guest()
	for written, want := range map[string]wire.FieldError{
		"1,2,3/4,x,6":  {Side: "north", Pit: 2},
		"1,2,-3/4,5,6": {Side: "south", Pit: 3},
		"1,2,3/4,5":    {Side: "north"},
		"1,2,3,4,5,6":  {},
	} {
		got := guest.get(positionOf+written).refused(422, invalid).Errors[0]
		want.Field, want.Message = "position", got.Message
		equal(t, written, got, want)
	}
}

func TestMovesFromAPositionAreShapedAsInAGame(t *testing.T) {
	guest := newSite(t).guest()
	start := guest.create(`{"opponent":"local","seedsPerPit":3}`)
	end, moves := guest.playOut(start)
	var pits []string
	for _, move := range moves {
		pits = append(pits, string(rune('0'+move.Pit)))
	}
	equal(t, "with no moves", guest.replay(start.Start), wire.Replay{State: start.State, Start: start.Start, Moves: []wire.Move{}})
	equal(t, "to the end", guest.replay(start.Start+"&moves="+strings.Join(pits, ",")), wire.Replay{State: end.State, Start: start.Start, Moves: moves})
	for written, winner := range map[string]string{"0,3/0,2": "south", "0,3/2,2": "north", "0,3/1,2/n": "draw"} {
		equal(t, written, guest.replay(written).Result, &wire.Result{Winner: winner, Reason: "played"})
	}
}

func TestAnIllegalMoveInALineIsNamed(t *testing.T) {
	guest := newSite(t).guest()
	problem := guest.get(positionOf+usualStart+"&moves=3,3").refused(422, "illegal_move", "Move 2, pit 3", "south's side is empty")
	equal(t, "index and legal moves", []any{*problem.MoveIndex, problem.LegalMoves}, []any{1, []int{1, 2, 4, 5, 6}})
	guest.get(positionOf+usualStart+"&moves=7").refused(422, "illegal_move", "Move 1, pit 7", "1 to 6")
	guest.get(positionOf+"1,0/1,0&moves=1,1").refused(422, "illegal_move", "Move 2", "over")
	guest.get(positionOf+usualStart+"&moves=3,a").refused(422, invalid, `move 2 is "a"`)
}
