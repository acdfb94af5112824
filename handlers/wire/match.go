package wire

// BotRequest is what `kalah match` sends a bot for each move.
type BotRequest struct {
	Position     string `json:"position"`
	Board        Board  `json:"board"`
	Turn         string `json:"turn"`
	LegalMoves   []int  `json:"legalMoves"`
	EmptyCapture bool   `json:"emptyCapture"`
	TimeMs       int64  `json:"timeMs"`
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
	Elo     *float64 `json:"elo"`
	EloLow  *float64 `json:"eloLow"`
	EloHigh *float64 `json:"eloHigh"`

	SeedsPerPit  int   `json:"seedsPerPit"`
	EmptyCapture bool  `json:"emptyCapture"`
	RandomSeed   int64 `json:"randomSeed"`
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
}

// MatchGame is one line of `kalah match --games-file`.
type MatchGame struct {
	Game         int    `json:"game"`
	South        string `json:"south"`
	North        string `json:"north"`
	SideOfA      string `json:"sideOfA"`
	EmptyCapture bool   `json:"emptyCapture"`
	Start        string `json:"start"`
	History      []Ply  `json:"history"`
	Position     string `json:"position"`
	Winner       string `json:"winner"`
	Margin       int    `json:"margin"`
	Forfeit      string `json:"forfeit,omitempty"`
}
