package game_test

import (
	"errors"
	"strings"
	"testing"

	"kalah/game"
)

func TestACodeIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]game.RoomCode{
		"7K3M01XD": "7K3M01XD", "7k3m-01xd\n": "7K3M01XD", "7K3M\u00a0OIXD": "7K3M01XD", "\u200b7k3m\u2013olxd": "7K3M01XD",
		"": "", "7K3M01X": "", "7K3M01XDD": "", "7K3U01XD": "", "7K3/01XD": "", "7K3é1XD": "",
	} {
		if got := game.ParseRoomCode(text); got != want {
			t.Errorf("%q was read as %q, not %q", text, got, want)
		}
	}
}

func TestEveryPlaceOfACodeTakesAllThirtyTwoCharacters(t *testing.T) {
	seen := map[[2]int]bool{}
	for range 2000 {
		code, link := game.NewRoomCode(), game.NewLink()
		if game.ParseRoomCode(strings.ToLower(string(code))) != code || game.ParseLink(strings.ToLower(link)) != link {
			t.Fatalf("%s or %s does not read back", code, link)
		}
		for place, character := range string(code) + link {
			seen[[2]int{place, int(character)}] = true
		}
	}
	if len(seen) != (8+12)*32 {
		t.Errorf("only %d pairs of a place and a character came up", len(seen))
	}
}

func TestARoomHasFairDealsWhereTheyExistUnlessAskedOtherwise(t *testing.T) {
	host := game.Player{ID: game.ID{1}}
	for _, c := range []struct {
		options game.Options
		want    game.Deal
	}{
		{game.Options{}, game.FairDeal},
		{game.Options{Deal: new(game.EvenDeal)}, game.EvenDeal},
		{game.Options{SeedsPerPit: 6}, game.EvenDeal},
		{game.Options{Rule: game.Avalanche}, game.EvenDeal},
		{game.Options{Position: new(game.Start(6, 4, game.South))}, game.EvenDeal},
	} {
		room, err := game.NewRoom("", "", host, c.options, game.Moment{})
		if got := room.Options.Setup().Deal; err != nil || got != c.want || room.Options.Opponent != game.Remote {
			t.Errorf("%+v gives the deal %s: %v", c.options, got, err)
		}
	}
	for _, options := range []game.Options{{Pits: 13}, {Pits: 4, Deal: new(game.FairDeal)}, {Position: &game.Position{Pits: 6}}} {
		if _, err := game.NewRoom("", "", host, options, game.Moment{}); !errors.As(err, new(*game.SetupError)) {
			t.Errorf("%+v: got the error %v", options, err)
		}
	}
}
