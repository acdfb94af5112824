package wire

import (
	"time"

	"kalah/game"
)

// BotRequest is what a bot is sent for each move.
type BotRequest struct {
	GameID string `json:"gameId"`
	State
	Rule
	RuleName string `json:"rule"`
	TimeMs   int64  `json:"timeMs"`
}

// NewBotRequest asks for a move in a position that is not over.
func NewBotRequest(gameID string, p game.Position, rule game.Rule, allowed time.Duration) BotRequest {
	request := BotRequest{gameID, newState(p), NewRule(rule), rule.String(), allowed.Milliseconds()}
	request.offerMoves(p, rule)
	return request
}

// BotAnswer is a bot's move.
type BotAnswer struct {
	Pit *int `json:"pit"`
}

// MatchResult is the output of `kalah match --json`, seen from player A.
type MatchResult struct {
	A     MatchPlayer `json:"a"`
	B     MatchPlayer `json:"b"`
	Games int         `json:"games"`
	MatchOutcomes
	Score      float64       `json:"score"`
	Pairs      MatchOutcomes `json:"pairs"`
	MeanMargin float64       `json:"meanMargin"`
	// Each is null where the games set no bound.
	Elo     *float64    `json:"elo"`
	EloLow  *float64    `json:"eloLow"`
	EloHigh *float64    `json:"eloHigh"`
	SPRT    *SPRTResult `json:"sprt,omitempty"`

	// Pairs that began from an opening that an earlier pair had.
	RepeatedOpenings int `json:"repeatedOpenings"`
	MatchSettings
}

// MatchSettings is what was played in a match or a tournament.
type MatchSettings struct {
	Pits        int `json:"pits"`
	SeedsPerPit int `json:"seedsPerPit"`
	Rule
	Deal       string `json:"deal"`
	RandomSeed int64  `json:"randomSeed"`
}

// SPRTResult is where a sequential test stands.
type SPRTResult struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	LLR  float64 `json:"llr"`
	// H0 or H1; absent while it is undecided.
	Accepted string `json:"accepted,omitempty"`
}

// MatchOutcomes counts games or pairs of games.
type MatchOutcomes struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// MatchPlayer is how one player of a match behaved.
type MatchPlayer struct {
	Name      string  `json:"name"`
	MsPerMove float64 `json:"msPerMove"`
	LongestMs float64 `json:"longestMs"`
	Forfeits  int     `json:"forfeits"`
	// Moves that were chosen for an agent that had sent none.
	RandomMoves int `json:"randomMoves"`
}

// MatchGame is one line of `kalah match --games-file`, or of a tournament's
// games.jsonl, where A is whichever of the two was entered first.
type MatchGame struct {
	Game    int    `json:"game"`
	South   string `json:"south"`
	North   string `json:"north"`
	SideOfA string `json:"sideOfA"`
	Rule
	Start    string `json:"start"`
	History  []Ply  `json:"history"`
	Position string `json:"position"`
	Winner   string `json:"winner"`
	Margin   int    `json:"margin"`
	Forfeit  string `json:"forfeit,omitempty"`
	// South's and north's moves that were chosen for them.
	RandomMoves [2]int `json:"randomMoves,omitzero"`
}

// GameReview is one line of `kalah review --json`.
type GameReview struct {
	Game  int    `json:"game"`
	South string `json:"south"`
	North string `json:"north"`
	Start string `json:"start"`
	Rule
	Review
}

// Tournament is tournament.json: all that must be the same for a tournament to resume.
type Tournament struct {
	MatchSettings
	Games     int                `json:"games"`
	BotTimeMs int64              `json:"botTimeMs"`
	Openings  []string           `json:"openings,omitempty"`
	Players   []TournamentPlayer `json:"players"`
}

// TournamentPlayer is an entrant's name and description.
type TournamentPlayer struct {
	Name string `json:"name"`
	What string `json:"what"`
}
