package game

import (
	"errors"
	"slices"
	"time"
)

// Ply is one move of a game's history.
type Ply struct {
	Side Side
	Pit  uint8
}

// Game is one game and all that has happened in it. A copy is a snapshot:
// changing one never changes the other.
type Game struct {
	ID ID
	Settings
	// Seats holds the player of each side: the zero ID for the computer, for a
	// seat not yet taken, and in a game created without a token.
	Seats [2]ID
	// Names are the seats' present names, "" for a seat whose player is erased.
	// They belong to the players and are not stored with the game.
	Names   [2]string
	Invite  ID
	Forfeit Forfeit
	// Deadline is the Uptime at which the side to move loses, while Ticking.
	Deadline             time.Duration
	CreatedAt, UpdatedAt time.Time
	// Version rises with every move, undo, join and ending, and when Rematch changes.
	Version int64
	// Revision counts the times the game was stored, hints included.
	Revision int64
	// Assisted is set for good by a hint or an undo.
	Assisted bool

	// Room is the room that paired the players, and whose standings the result enters.
	Room RoomCode
	// Rematch and RematchOf are the next and the last game of a series, and
	// Earlier is its score before this game.
	Rematch, RematchOf ID
	Earlier            Score
	// Invited is the only player who may join a rematch, until they have.
	Invited ID

	history  []Ply
	position Position
}

// New starts a game with its creator at south. The invite matters only in a
// remote game.
func New(id ID, settings Settings, creator Player, invite ID, now Moment) (Game, error) {
	g := unseated(id, settings, now)
	g.seat(South, creator)
	switch settings.Opponent {
	case Local:
		g.seat(North, creator)
	case Remote:
		if err := creator.Authenticated("a remote game"); err != nil {
			return Game{}, err
		}
		g.Invite = invite
	case Computer:
	}
	return g, nil
}

func unseated(id ID, settings Settings, now Moment) Game {
	return Game{ID: id, Settings: settings, Version: 1, CreatedAt: now.Wall, UpdatedAt: now.Wall, position: settings.Start}
}

// Restore rebuilds the history and the board of a stored game from the pits
// that were played. It fails if no game could have come to this.
func (g *Game) Restore(pits []byte) error {
	if g.Start != g.Start.swept() {
		return errors.New("the start is finished but not swept")
	}
	g.history, g.position = make([]Ply, len(pits)), g.Start
	for i, pit := range pits {
		if !g.position.CanPlay(int(pit)) {
			return errors.New("the history holds an illegal move")
		}
		g.history[i] = Ply{g.position.Turn, pit}
		g.position.Sow(int(pit), g.Rule)
	}
	return nil
}

// Position returns the board as it stands.
func (g *Game) Position() Position { return g.position }

// History lists the moves that stand, first to last. It must not be changed.
func (g *Game) History() []Ply { return g.history }

// Moves replays the history and returns the moves from an index on.
func (g *Game) Moves(from int) []Move {
	if from >= len(g.history) {
		return nil
	}
	moves := make([]Move, 0, len(g.history)-from)
	position := g.Start
	for i, ply := range g.history {
		move := position.Play(int(ply.Pit), g.Rule)
		if position = move.After; i >= from {
			moves = append(moves, move)
		}
	}
	return moves
}

// LastTurn returns the index of the first move of the latest turn.
func (g *Game) LastTurn() int {
	first := max(len(g.history)-1, 0)
	for first > 0 && g.history[first-1].Side == g.history[first].Side {
		first--
	}
	return first
}

// SharedHistory returns how many opening moves the game shares with another snapshot's history.
func (g *Game) SharedHistory(other []Ply) int {
	shared := 0
	for shared < min(len(g.history), len(other)) && g.history[shared] == other[shared] {
		shared++
	}
	return shared
}

// ComputerToMove reports whether the computer's turn is due.
func (g *Game) ComputerToMove() bool {
	return g.Opponent == Computer && g.Status() == Playing && g.position.Turn == ComputerSide
}

// CheckVersion refuses a request that was made against another version.
func (g *Game) CheckVersion(version int64) error {
	if version == g.Version {
		return nil
	}
	return Refuse(VersionConflict, "The game is at version %d, not %d. Look at it as it stands, then decide again.",
		g.Version, version).about(*g)
}

// Play sows a pit for the caller.
func (g *Game) Play(caller ID, pit int, now Moment) error {
	if err := g.checkTurn(caller); err != nil {
		return err
	}
	return g.sow(pit, now)
}

// PlayComputerTurn sows the pits that the engine chose, which must be exactly
// the computer's whole turn.
func (g *Game) PlayComputerTurn(pits []int, now Moment) error {
	for _, pit := range pits {
		if !g.ComputerToMove() || g.sow(pit, now) != nil {
			return errors.New("the engine chose an illegal move")
		}
	}
	if g.ComputerToMove() {
		return errors.New("the engine left its turn unfinished")
	}
	return nil
}

func (g *Game) sow(pit int, now Moment) error {
	if !g.position.CanPlay(pit) {
		return Refuse(IllegalMove, "Pit %d on %s's side is empty. Play a pit that holds seeds.", pit, g.position.Turn).about(*g)
	}
	// Clipping makes append copy, which keeps earlier snapshots intact.
	g.history = append(slices.Clip(g.history), Ply{g.position.Turn, uint8(pit)})
	g.position.Sow(pit, g.Rule)
	g.advance(now)
	return nil
}

// Resign ends the game as a loss for the caller or, when the caller plays both
// sides, for the side to move. It cancels a game that is waiting.
func (g *Game) Resign(caller ID, now Moment) error {
	if g.Status() >= Finished {
		return errGameOver
	}
	loser := g.position.Turn
	if !g.Plays(caller, loser) {
		loser = loser.Other()
	}
	g.Forfeit = Forfeit{Resigned, loser}
	g.advance(now)
	return nil
}

// Assist records that the caller, whose turn it must be, takes a hint.
func (g *Game) Assist(caller ID) error {
	if g.Opponent == Remote {
		return Refuse(NotAvailable, "A remote game has no hints. Ask for a review once it is over.")
	}
	if err := g.checkTurn(caller); err != nil {
		return err
	}
	g.Assisted = true
	return nil
}

func (g *Game) checkTurn(caller ID) error {
	switch status := g.Status(); {
	case status >= Finished:
		return errGameOver
	case status == Waiting:
		return Refuse(NotAvailable, "Nobody has joined this game yet.").about(*g)
	case g.ComputerToMove():
		return Refuse(NotYourTurn, "It is the computer's turn.").about(*g)
	case !g.Plays(caller, g.position.Turn):
		return Refuse(NotYourTurn, "It is %s's turn.", g.position.Turn).about(*g)
	}
	return nil
}

// advance marks a change that players see, and gives the mover a fresh clock.
func (g *Game) advance(now Moment) {
	g.Version++
	g.UpdatedAt = now.Wall
	g.restartClock(now)
}
