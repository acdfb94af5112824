package client

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// API is the prefix of the API's paths.
const API = "/api/v1"

// GamePath returns the path of a game.
func GamePath(id string) string { return API + "/games/" + id }

// Game is the part of a game that the checks look at. It is written out here,
// apart from the server's own types, so that a change to those shows.
type Game struct {
	ID         string   `json:"id"`
	Version    int      `json:"version"`
	Status     string   `json:"status"`
	Turn       string   `json:"turn"`
	You        []string `json:"you"`
	LegalMoves []int    `json:"legalMoves"`
	History    []Move   `json:"history"`
	Invite     string   `json:"invite"`
	MoveTimeMs int      `json:"moveTimeMs"`
	Result     struct {
		Winner string `json:"winner"`
		Reason string `json:"reason"`
	} `json:"result"`
	Players map[string]Player `json:"players"` // by side
}

// Finished reports whether the game has a result.
func (g Game) Finished() bool { return g.Status == "finished" }

// MyTurn reports whether the caller plays the side that is to move.
func (g Game) MyTurn() bool { return slices.Contains(g.You, g.Turn) }

// Move is an entry in a game's history.
type Move struct {
	Side string `json:"side"`
	Pit  int    `json:"pit"`
}

// Record is a player's results at one level.
type Record struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// SignUp creates a player, whose token the connection then sends.
func (c *Conn) SignUp() error {
	player, err := decode[struct {
		Token string `json:"token"`
	}](c, http.MethodPost, API+"/players", "")
	c.Token = player.Token
	return err
}

// Create starts a game with settings in JSON.
func (c *Conn) Create(settings string) (Game, error) { return c.change(API+"/games", settings) }

// Act posts to one of a game's routes, such as "resign".
func (c *Conn) Act(id, action, body string) (Game, error) {
	return c.change(GamePath(id)+"/"+action, body)
}

// Move plays a pit against the version that the caller holds.
func (c *Conn) Move(g Game, pit int) (Game, error) {
	return c.Act(g.ID, "moves", fmt.Sprintf(`{"pit":%d,"version":%d}`, pit, g.Version))
}

func (c *Conn) change(path, body string) (Game, error) {
	answer, err := decode[struct {
		Game Game `json:"game"`
	}](c, http.MethodPost, path, body)
	return answer.Game, err
}

// Game reads a game.
func (c *Conn) Game(id string) (Game, error) {
	return decode[Game](c, http.MethodGet, GamePath(id), "")
}

// Await reads a game once it has changed, or when the long poll ends.
func (c *Conn) Await(g Game) (Game, error) {
	return c.Game(fmt.Sprintf("%s?after=%d", g.ID, g.Version))
}

// Records reads the player's records, by level.
func (c *Conn) Records() (map[string]Record, error) {
	return decode[map[string]Record](c, http.MethodGet, API+"/players/me/records", "")
}

// Games reads every page of the player's games.
func (c *Conn) Games() (games []Game, err error) {
	for query := ""; ; {
		page, err := decode[struct {
			Games      []Game `json:"games"`
			NextCursor string `json:"nextCursor"`
		}](c, http.MethodGet, API+"/players/me/games?limit=100"+query, "")
		games = append(games, page.Games...)
		if err != nil || page.NextCursor == "" {
			return games, err
		}
		query = "&cursor=" + url.QueryEscape(page.NextCursor)
	}
}

// Metric reads one series from the admin address, named as /metrics writes it.
func Metric(adminURL, series string) (float64, error) {
	c := New(adminURL)
	defer c.Close()
	metrics, err := c.Do(http.MethodGet, "/metrics", "")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(metrics)) {
		if value, ok := strings.CutPrefix(line, series+" "); ok {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, fmt.Errorf("/metrics has no %s", series)
}
