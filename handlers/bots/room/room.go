// Package room keeps a player seeking and playing in a room of a server,
// through restarts of the server and of the player.
package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/gofrs/flock"

	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/bots"
	"kalah/handlers/wire"
)

const (
	// A player resigns after failing at one move so many times, so that its opponent is not kept waiting.
	mostFaults = 3
	// A player that fails its trial too may be restarting, and has this long to come back.
	revivalTime = time.Minute
	// clockMargin is kept back from the clock, for the answer and the move to travel.
	clockMargin = 500 * time.Millisecond
)

// Member is a player's place in a room.
type Member struct {
	Server    url.URL
	Code      string
	Name      string
	TokenFile string
	Notify    func(format string, args ...any) // hears of delays and faults

	api   client
	lock  *flock.Flock
	setup game.Setup
}

// Enter finds the room, and returns its kind of game. Unlike what follows it
// does not wait for the server, as the address may be wrong.
func (m *Member) Enter(ctx context.Context) (game.Setup, error) {
	m.api = client{server: m.Server, notify: m.Notify}
	var room wire.Room
	if err := m.api.callOnce(ctx, http.MethodGet, m.path(), nil, &room); err != nil {
		return m.setup, fmt.Errorf("asking %s for the room: %w", m.Server.Redacted(), err)
	}
	m.setup = game.Setup{
		Pits: room.Pits, SeedsPerPit: cmp.Or(room.SeedsPerPit, game.UsualSetup.SeedsPerPit), Rule: game.RuleFor(room.EmptyCapture, room.Avalanche),
	}
	if err := m.setup.Check(); err != nil {
		return m.setup, fmt.Errorf("the room's %w", err)
	}
	return m.setup, m.loadToken()
}

func (m *Member) path() string { return "/rooms/" + url.PathEscape(m.Code) }

// Close lets another program use the token.
func (m *Member) Close() {
	if m.lock != nil {
		_ = m.lock.Close()
	}
}

// Play plays so many games, or with 0 until the room closes, and describes each to ended.
func (m *Member) Play(ctx context.Context, player match.Player, games int, ended func(string)) error {
	if err := match.Try(ctx, player, m.setup); match.IsForfeit(err) {
		return fmt.Errorf("%s %w", m.Name, err)
	} else if err != nil {
		return err
	}
	for played := 0; games == 0 || played < games; {
		g, err := m.seek(ctx)
		if refusedWith(err) == game.RoomClosed {
			m.Notify("the room has closed")
			return nil
		} else if err != nil {
			return err
		}

		g, err = m.playOut(ctx, player, g)
		if code := refusedWith(err); code == game.NotFound || code == game.Unauthorized || code == game.Forbidden {
			m.Notify("the game is gone: %v", err) // the server's data has been erased or restored
			continue
		} else if err != nil {
			return err
		}
		ended(describe(g))
		if played++; played != games && g.Result.Reason != game.Played.String() {
			if err := m.awaitPlayer(ctx, player); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitPlayer keeps a player that has died from being paired.
func (m *Member) awaitPlayer(ctx context.Context, player match.Player) error {
	for told := false; ; told = true {
		err := match.Try(ctx, player, m.setup)
		if !match.IsForfeit(err) {
			return err
		}
		if !told {
			m.Notify("waiting for %s, which %v", m.Name, err)
		}
		if err := sleep(ctx, longestWait); err != nil {
			return err
		}
	}
}

func (m *Member) seek(ctx context.Context) (*wire.Game, error) {
	for registered := false; ; {
		var pairing wire.Pairing
		var err error
		if m.api.token != "" {
			err = m.api.call(ctx, http.MethodPost, m.path()+"/seek", nil, &pairing)
		}
		if !registered && (m.api.token == "" || refusedWith(err) == game.Unauthorized) {
			registered, err = true, m.register(ctx)
		}
		if err != nil || pairing.Game != nil {
			return pairing.Game, err
		}
	}
}

// playOut returns the game once it has a result.
func (m *Member) playOut(ctx context.Context, player match.Player, g *wire.Game) (_ *wire.Game, err error) {
	seed := rand.Int64()
	for err == nil && g.Result == nil {
		if len(g.You) != 1 {
			return nil, errors.New("the server gave a game in which this player has no side")
		}
		if g.Turn == g.You[0] {
			g, err = m.takeTurn(ctx, player, g, seed)
		} else {
			g, err = m.fetch(ctx, g, fmt.Sprintf("?after=%d", g.Version))
		}
	}
	return g, err
}

func (m *Member) fetch(ctx context.Context, g *wire.Game, query string) (*wire.Game, error) {
	fetched := new(wire.Game)
	return fetched, m.api.call(ctx, http.MethodGet, "/games/"+url.PathEscape(g.ID)+query, nil, fetched)
}

// takeTurn returns the game once it has changed: by the player's move, by its resignation, or without it.
func (m *Member) takeTurn(ctx context.Context, player match.Player, g *wire.Game, seed int64) (*wire.Game, error) {
	position, err := game.ParsePosition(g.Position)
	if err != nil || position.Over() {
		return nil, fmt.Errorf("the server gave a position that cannot be played: %.200q", g.Position)
	}
	request := match.Request{GameID: g.ID, Position: position, Rule: m.setup.Rule, Seed: seed}
	for faults, began, version := 0, time.Now(), g.Version; g.Version == version; {
		if faults == mostFaults || time.Since(began) > revivalTime {
			m.Notify("resigning for %s", m.Name)
			return m.change(ctx, g, "resign", wire.Versioned{Version: &g.Version})
		}
		if g.RemainingMs != nil {
			left := time.Duration(*g.RemainingMs) * time.Millisecond
			request.Limit = max(left-clockMargin, left/2, time.Millisecond)
		}
		answer, err := player.Play(ctx, request)
		if err == nil {
			err = (&match.Game{Final: position, Rule: request.Rule}).Sow(answer.Pits...)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			return m.sow(ctx, g, answer.Pits)
		case !match.IsForfeit(err):
			return nil, err
		}

		m.Notify("%s %v", m.Name, err)
		if match.Try(ctx, player, m.setup) == nil {
			faults++
		} else if err := sleep(ctx, longestWait); err != nil {
			return nil, err
		}
		if g, err = m.fetch(ctx, g, ""); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// sow plays pits for as long as the game goes as expected.
func (m *Member) sow(ctx context.Context, g *wire.Game, pits []int) (_ *wire.Game, err error) {
	for _, pit := range pits {
		version := g.Version
		g, err = m.change(ctx, g, "moves", wire.PlayMove{Pit: &pit, Versioned: wire.Versioned{Version: &version}})
		if err != nil || g.Version != version+1 || g.Result != nil {
			break
		}
	}
	return g, err
}

// change posts to a game, and returns it as it then is, even if it had moved on already.
func (m *Member) change(ctx context.Context, g *wire.Game, action string, body any) (*wire.Game, error) {
	var outcome wire.Outcome
	err := m.api.call(ctx, http.MethodPost, "/games/"+url.PathEscape(g.ID)+"/"+action, body, &outcome)
	if code := refusedWith(err); code == game.VersionConflict || code == game.GameOver {
		return m.fetch(ctx, g, "")
	}
	return &outcome.Game, err
}

// describe sums up a finished game for the player.
func describe(g *wire.Game) string {
	side, own, other, opponent := game.South, g.Board.South, g.Board.North, g.Players.North
	if len(g.You) == 1 && g.You[0] == game.North.String() {
		side, own, other, opponent = game.North, other, own, g.Players.South
	}
	result := "lost"
	switch g.Result.Winner {
	case side.String():
		result = "won"
	case "draw":
		result = "drew"
	}
	how := fmt.Sprintf("%d to %d", own.Store, other.Store)
	if g.Result.Reason != game.Played.String() {
		how = "(" + g.Result.Reason + ")"
	}
	if opponent != nil {
		how += " against " + opponent.Name
	}
	return bots.Printable(fmt.Sprintf("%s %s in game %s", result, how, g.ID))
}
