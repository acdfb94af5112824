// Package report writes down matches, tournaments and reviews, for people and
// for programs, and reads recorded games back.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/bots"
	"kalah/handlers/wire"
)

// GameLine is a game's line in a games file. names are those of all the entrants.
func GameLine(g match.Game, names []string) wire.MatchGame {
	sideOfA := g.SideOf(min(g.Entrants[game.South], g.Entrants[game.North]))
	line := wire.MatchGame{
		Game: g.Number, South: names[g.Entrants[game.South]], North: names[g.Entrants[game.North]], SideOfA: sideOfA.String(),
		Rule: wire.NewRule(g.Rule), Start: g.Opening.String(), History: make([]wire.Ply, len(g.Moves)),
		Position: g.Final.String(), Winner: "draw", Margin: g.Margin(sideOfA), Forfeit: string(g.Forfeit),
	}
	for i, move := range g.Moves {
		line.History[i] = wire.Ply{Side: move.Side.String(), Pit: move.Pit}
	}
	for _, side := range game.Sides {
		if line.RandomMoves[side] = g.Clocks[side].Random; g.Margin(side) > 0 {
			line.Winner = side.String()
		}
	}
	return line
}

// Recorded is a game read from a games file. Its Entrants are not set.
type Recorded struct {
	match.Game
	Names [2]string // by side, and safe to print
}

// ParseGame reads and replays a line of a games file. A line that names no rule
// has the one that is given, and one that does must agree unless that is the standard rule.
func ParseGame(text string, given game.Rule) (r Recorded, err error) {
	var line struct {
		wire.MatchGame
		EmptyCapture *bool `json:"emptyCapture"`
		Avalanche    *bool `json:"avalanche"`
	}
	if err := json.Unmarshal([]byte(text), &line); err != nil {
		return r, fmt.Errorf("it is not a game in JSON: %s", bots.Printable(err.Error()))
	}
	if line.Start == "" || line.History == nil {
		return r, errors.New(`it is not a game, which has a "start" and a "history"`)
	}
	if r.Rule = given; line.EmptyCapture != nil || line.Avalanche != nil {
		isSet := func(flag *bool) bool { return flag != nil && *flag }
		if isSet(line.EmptyCapture) && isSet(line.Avalanche) {
			return r, errors.New("it has both emptyCapture and avalanche")
		}
		r.Rule = game.RuleFor(isSet(line.EmptyCapture), isSet(line.Avalanche))
	}
	if given != game.Standard && given != r.Rule {
		return r, fmt.Errorf("it was played under the %s rule, not %s", r.Rule, given)
	}
	if r.Opening, err = game.ParsePosition(line.Start); err != nil {
		return r, fmt.Errorf("its start: %w", err)
	}

	r.Number, r.Final, r.Forfeit = line.Game, r.Opening, match.ForfeitError(line.Forfeit)
	for side, name := range []string{line.South, line.North} {
		r.Names[side], r.Clocks[side].Random = bots.Printable(cmp.Or(name, game.Side(side).String())), line.RandomMoves[side]
	}
	for i, move := range line.History {
		if move.Side != r.Final.Turn.String() || r.Sow(move.Pit) != nil {
			return r, fmt.Errorf("its move %d cannot be played under the %s rule", i+1, r.Rule)
		}
	}
	if end, err := game.ParsePosition(line.Position); err == nil && end.Stores != r.Final.Stores {
		return r, fmt.Errorf("its moves do not lead to its position under the %s rule", r.Rule)
	}
	return r, nil
}

// link returns the address of a game on a server's analysis board, after so many of its moves.
func link(server url.URL, g match.Game, at int) string {
	pits := make([]string, len(g.Moves))
	for i, move := range g.Moves {
		pits[i] = strconv.Itoa(move.Pit)
	}
	server.User = nil // a link is made to be passed on
	return fmt.Sprintf("%s/#/analysis?position=%s&rule=%s&moves=%s&at=%d", &server, g.Opening, g.Rule, strings.Join(pits, ","), at)
}

// NewSettings shows what was played.
func NewSettings(s match.Settings) wire.MatchSettings {
	return wire.MatchSettings{Pits: s.Pits, SeedsPerPit: s.SeedsPerPit, Rule: wire.NewRule(s.Rule), Deal: s.Deal.String(), RandomSeed: s.Seed}
}

// describeSettings leaves out the usual number of pits and the usual deal.
func describeSettings(s match.Settings) string {
	board := count(s.SeedsPerPit, "seed") + " a pit"
	if s.Pits != game.UsualPits {
		board = count(s.Pits, "pit") + ", " + board
	}
	switch {
	case len(s.Openings) == 1 && s.Openings[0] == game.Start(s.Pits, s.SeedsPerPit, game.South):
		board += ", plain start"
	case len(s.Openings) > 0:
		board = count(len(s.Openings), "given position")
	case s.Deal != game.EvenDeal:
		board += fmt.Sprintf(", %s deals", s.Deal)
	}
	return fmt.Sprintf("%s, %s rule, random seed %d", board, s.Rule, s.Seed)
}

func count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}
