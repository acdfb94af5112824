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
	// A remote game is waiting until somebody joins it.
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
	Rule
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
	RemainingMs *int64    `json:"remainingMs,omitempty"`
	CreatedAt   time.Time `json:"createdAt" format:"date-time"`
	UpdatedAt   time.Time `json:"updatedAt" format:"date-time"`
}

// Seats are the seats that a token holds.
type Seats struct {
	South *Player `json:"south,omitempty"`
	North *Player `json:"north,omitempty"`
}

// View is who looks at a game, and when.
type View struct {
	Caller game.ID
	Now    game.Moment
	// Event leaves the invite out.
	Event bool
}

// NewGame shows a game to a caller.
func NewGame(g *game.Game, view View) Game {
	position := g.Position()
	shown := Game{
		ID: g.ID.String(), Version: g.Version, Status: g.Status().String(),
		State: newState(position), Start: g.Start.String(),
		History: make([]Ply, len(g.History())), CanUndo: g.CanUndo(),
		Opponent: g.Opponent.String(), Rule: NewRule(g.Rule), Assisted: g.Assisted,
		Players:   Seats{South: seat(g, game.South), North: seat(g, game.North)},
		CreatedAt: g.CreatedAt.Truncate(time.Second), UpdatedAt: g.UpdatedAt.Truncate(time.Second),
	}
	for i, ply := range g.History() {
		shown.History[i] = Ply{ply.Side.String(), int(ply.Pit)}
	}
	if result, over := g.Result(); over {
		shown.Result = newResult(result)
	} else if g.Status() != game.Cancelled {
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
	if invite := g.InviteFor(view.Caller); !invite.IsZero() && !view.Event {
		shown.Invite = invite.String()
	}
	if g.MoveTime > 0 {
		shown.MoveTimeMs, shown.RemainingMs = g.MoveTime.Milliseconds(), new(g.Remaining(view.Now).Milliseconds())
	}
	return shown
}

func seat(g *game.Game, side game.Side) *Player {
	if g.Names[side] == "" {
		return nil
	}
	return new(NewPlayer(game.Player{ID: g.Seats[side], Name: g.Names[side]}))
}
