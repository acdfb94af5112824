package game

import (
	"cmp"
	"math"
	"slices"
)

// Ratings are Elo's. A lead of ratingScale points predicts ten times the
// opponent's score, and one game moves a rating by less than ratingStep, the K-factor.
const (
	initialRating = 1500
	ratingScale   = 400
	ratingStep    = 32
)

// Member is a player's place in a room. Its Name is "" once the player is erased.
type Member struct {
	Player
	// Joined is false for a player of whom the room holds nothing.
	Joined bool
	// Removed keeps out a player whom the host has removed.
	Removed bool

	Rating              float64
	Wins, Draws, Losses int

	// Game is their game in progress in this room, if they have one.
	Game ID
	// LastOpponent has been their opponent in the last Streak games.
	LastOpponent ID
	Streak       int
	// StartedLast says whether they moved first in their last game, and Starts
	// in how many more games they have moved first than second.
	StartedLast bool
	Starts      int
}

func (m *Member) startsBefore(other *Member) bool {
	if m.StartedLast != other.StartedLast {
		return other.StartedLast
	}
	return m.Starts < other.Starts
}

func (m *Member) begin(game, opponent ID, starts bool) {
	if opponent != m.LastOpponent {
		m.Streak = 0
	}
	m.Game, m.LastOpponent, m.StartedLast = game, opponent, starts
	m.Streak++
	if starts {
		m.Starts++
	} else {
		m.Starts--
	}
}

// score enters the result of the two members' game. In a draw their order does not matter.
func score(winner, loser *Member, draw bool) {
	points := 1.0
	if draw {
		points = 0.5
		winner.Draws++
		loser.Draws++
	} else {
		winner.Wins++
		loser.Losses++
	}
	expected := 1 / (1 + math.Pow(10, (loser.Rating-winner.Rating)/ratingScale))
	gain := ratingStep * (points - expected)
	winner.Rating += gain
	loser.Rating -= gain
	winner.Game, loser.Game = ID{}, ID{}
}

// Rank turns a room's members into its standings, in place: best first, and
// without those who were removed or erased.
func Rank(members []Member) []Member {
	members = slices.DeleteFunc(members, func(m Member) bool { return m.Removed || m.Name == "" })
	slices.SortFunc(members, func(a, b Member) int {
		if a.Rating != b.Rating {
			return cmp.Compare(b.Rating, a.Rating)
		}
		return cmp.Or(cmp.Compare(b.Wins, a.Wins), cmp.Compare(a.Name, b.Name), slices.Compare(a.ID[:], b.ID[:]))
	})
	return members
}
