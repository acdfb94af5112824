// Package wire holds every JSON shape of the API and the command line, with the
// validator and swag tags that check and document it. The comments on fields
// become openapi.yaml.
package wire

import (
	"time"

	"kalah/game"
)

// Game is a game as it stands.
type Game struct {
	// Anyone who has the id can watch the game.
	ID string `json:"id" example:"k3v7q2x7m4n6p5r6t2w3y4z5aa"`
	// Rises with every move, undo, join and ending, so it never repeats.
	Version int64 `json:"version" example:"2"`
	// A remote game is waiting until somebody joins it, and cancelled if it is given up before then.
	Status string `json:"status" enums:"waiting,playing,finished,cancelled"`
	State
	// The position before the first move.
	Start string `json:"start" example:"4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"`
	// The moves that stand, first to last.
	History []Ply `json:"history"`
	// Whether there is a move or a resignation that its players can take back.
	CanUndo  bool   `json:"canUndo"`
	Opponent string `json:"opponent" enums:"computer,local,remote"`
	// Only in games against the computer.
	Level string `json:"level,omitempty" enums:"easy,novice,casual,medium,skilled,strong,hard"`
	Setup
	// Whether its result goes into its player's records.
	Counted bool `json:"counted"`
	// Set for good by a hint or an undo.
	Assisted bool  `json:"assisted"`
	Players  Seats `json:"players"`
	// The sides that the caller may play: none for a spectator.
	You []string `json:"you" enums:"south,north"`
	// What the opponent needs to join. Shown only to the creator while the game waits, and never in an event.
	Invite string `json:"invite,omitempty"`
	// The time allowed for one move, in a game with a clock.
	MoveTimeMs int64 `json:"moveTimeMs,omitzero" validate:"optional"`
	// The time left for the present move, in a game with a clock.
	RemainingMs *int64 `json:"remainingMs,omitempty"`
	// The code of the room in which its players were paired.
	Room string `json:"room,omitempty"`
	// The id of the rematch, once one is offered.
	Rematch string `json:"rematch,omitempty"`
	// The id of the game of which this is the rematch.
	RematchOf string    `json:"rematchOf,omitempty"`
	Series    *Series   `json:"series,omitempty"`
	CreatedAt time.Time `json:"createdAt" format:"date-time"`
	UpdatedAt time.Time `json:"updatedAt" format:"date-time"`
}

// Setup is a board, a rule and a kind of deal.
type Setup struct {
	// On each side.
	Pits int `json:"pits" minimum:"1" maximum:"12" example:"6"`
	// Absent if the start is a supplied position.
	SeedsPerPit int `json:"seedsPerPit,omitzero" validate:"optional" minimum:"1" maximum:"12" example:"4"`
	// Absent if the start is a supplied position.
	Deal string `json:"deal,omitempty" enums:"even,random,fair"`
	Rule
}

// Series is the running score of a run of rematches, by this game's sides.
type Series struct {
	South int `json:"south"`
	North int `json:"north"`
	Draws int `json:"draws"`
}

// Seats are the sides that a player holds.
type Seats struct {
	South *Seat `json:"south,omitempty"`
	North *Seat `json:"north,omitempty"`
}

// Seat is a player in a game.
type Seat struct {
	Player
	// In a remote game: whether they have a stream or a wait open.
	Connected *bool `json:"connected,omitempty"`
}

// Presence knows which players are connected.
type Presence interface{ Connected(player game.ID) bool }

// View is who looks at a game, and when.
type View struct {
	Caller   game.ID
	Now      game.Moment
	Presence Presence
	// Event leaves the invite out.
	Event bool
}

// NewGame shows a game to a caller.
func NewGame(g *game.Game, view View) Game {
	position, status := g.Position(), g.Status()
	setup := game.Setup{Pits: position.Pits, SeedsPerPit: g.SeedsPerPit(), Rule: g.Rule, Deal: g.Deal}
	shown := Game{
		ID: g.ID.String(), Version: g.Version, Status: status.String(), State: newState(position), Start: g.Start.String(),
		History: make([]Ply, len(g.History())), CanUndo: g.CanUndo(),
		Opponent: g.Opponent.String(), Setup: newSetup(setup, g.Custom), Counted: g.Counted(), Assisted: g.Assisted,
		Players: newSeats(g, view.Presence), Room: string(g.Room), Rematch: idText(g.Rematch), RematchOf: idText(g.RematchOf),
		CreatedAt: g.CreatedAt.Truncate(time.Second), UpdatedAt: g.UpdatedAt.Truncate(time.Second),
	}
	for i, ply := range g.History() {
		shown.History[i] = Ply{ply.Side.String(), int(ply.Pit)}
	}
	if result, over := g.Result(); over {
		shown.Result = newResult(result)
	} else if status != game.Cancelled {
		shown.offerMoves(position, g.Rule)
	}
	if g.Opponent == game.Computer {
		shown.Level = g.Level.String()
	}
	for _, side := range game.Sides {
		if g.Plays(view.Caller, side) {
			shown.You = append(shown.You, side.String())
		}
	}
	if !view.Event {
		shown.Invite = idText(g.InviteFor(view.Caller))
	}
	if g.MoveTime > 0 {
		shown.MoveTimeMs, shown.RemainingMs = g.MoveTime.Milliseconds(), new(g.Remaining(view.Now).Milliseconds())
	}
	if score, ok := g.Series(); ok {
		shown.Series = &Series{score.Wins[game.South], score.Wins[game.North], score.Draws}
	}
	return shown
}

func newSetup(setup game.Setup, fromPosition bool) Setup {
	if fromPosition {
		return Setup{Pits: setup.Pits, Rule: NewRule(setup.Rule)}
	}
	return Setup{setup.Pits, setup.SeedsPerPit, setup.Deal.String(), NewRule(setup.Rule)}
}

// newSeats says who is connected, unless presence is nil.
func newSeats(g *game.Game, presence Presence) Seats {
	var seats [2]*Seat
	for _, side := range game.Sides {
		if g.Names[side] == "" {
			continue
		}
		seats[side] = &Seat{Player: Player{g.Seats[side].String(), g.Names[side]}}
		if g.Opponent == game.Remote && presence != nil {
			seats[side].Connected = new(presence.Connected(g.Seats[side]))
		}
	}
	return Seats{seats[game.South], seats[game.North]}
}

// idText is empty for the zero ID.
func idText(id game.ID) string {
	if id.IsZero() {
		return ""
	}
	return id.String()
}
