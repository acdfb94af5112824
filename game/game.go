package game

import (
	"errors"
	"slices"
	"time"
)

// Status is a game's stage. Its numbers are stored: never reorder them.
type Status uint8

// The stages of a game. Only a remote game waits.
const (
	Waiting Status = iota
	Playing
	Finished
)

// Statuses lists every stage.
var Statuses = [...]Status{Waiting, Playing, Finished}

func (s Status) String() string { return [...]string{"waiting", "playing", "finished"}[s] }

// Reason is why a game ended. Its numbers are stored: never reorder them.
type Reason uint8

// The ways a game ends.
const (
	Played Reason = iota
	Resigned
	Timeout
)

func (r Reason) String() string { return [...]string{"played", "resigned", "timeout"}[r] }

// Result is how a finished game came out.
type Result struct {
	Draw   bool
	Winner Side // unless Draw
	Reason Reason
}

// Forfeit is an ending that the board does not show. The zero Forfeit is none.
type Forfeit struct {
	Reason Reason
	Loser  Side
}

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
	// Version rises with every move, undo, join and ending.
	Version int64
	// Revision counts the times the game was stored, hints included.
	Revision int64
	// Assisted is set for good by a hint or an undo.
	Assisted bool

	history  []Ply
	position Position
}

// New starts a game with its creator at south. The invite matters only in a
// remote game.
func New(id ID, settings Settings, creator Player, invite ID, now Moment) (Game, error) {
	g := Game{
		ID: id, Settings: settings, Version: 1,
		CreatedAt: now.Wall, UpdatedAt: now.Wall, position: settings.Start,
	}
	g.seat(South, creator)
	switch settings.Opponent {
	case Local:
		g.seat(North, creator)
	case Remote:
		if !g.Owned() {
			return Game{}, needToken("a remote game")
		}
		g.Invite = invite
	case Computer:
	}
	return g, nil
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

// SharedHistory returns how many opening moves two snapshots of a game share.
func (g *Game) SharedHistory(other *Game) int {
	shared := 0
	for shared < min(len(g.history), len(other.history)) && g.history[shared] == other.history[shared] {
		shared++
	}
	return shared
}

// Status returns the game's stage.
func (g *Game) Status() Status {
	switch {
	case g.Forfeit.Reason != Played || g.position.Over():
		return Finished
	case g.Opponent == Remote && g.Seats[North].IsZero():
		return Waiting
	}
	return Playing
}

// Result returns how the game came out, if it is over.
func (g *Game) Result() (_ Result, over bool) {
	switch lead := g.position.Lead(South); {
	case g.Forfeit.Reason != Played:
		return Result{Winner: g.Forfeit.Loser.Other(), Reason: g.Forfeit.Reason}, true
	case !g.position.Over():
		return Result{}, false
	case lead < 0:
		return Result{Winner: North}, true
	default:
		return Result{Winner: South, Draw: lead == 0}, true
	}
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
	return Refuse(VersionConflict, "The game is at version %d, not %d. Look at the game in this answer, then decide again.",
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
		return Refuse(IllegalMove, "Pit %d on %s's side is empty. Play one of legalMoves.", pit, g.position.Turn).about(*g)
	}
	// Clipping makes append copy, which keeps earlier snapshots intact.
	g.history = append(slices.Clip(g.history), Ply{g.position.Turn, uint8(pit)})
	g.position.Sow(pit, g.Rule)
	g.advance(now)
	return nil
}

// Resign ends the game as a loss for the caller or, when the caller plays both
// sides, for the side to move.
func (g *Game) Resign(caller ID, now Moment) error {
	if g.Status() == Finished {
		return errGameOver()
	}
	loser := g.position.Turn
	if !g.Plays(caller, loser) {
		loser = loser.Other()
	}
	g.Forfeit = Forfeit{Resigned, loser}
	g.advance(now)
	return nil
}

// Cancelled reports whether the game was resigned before anyone joined. Such a
// game is not kept.
func (g *Game) Cancelled() bool {
	return g.Opponent == Remote && g.Seats[North].IsZero() && g.Forfeit.Reason == Resigned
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
	case status == Finished:
		return errGameOver()
	case status == Waiting:
		return Refuse(NotAvailable, "Nobody has joined this game yet. Send the invite, and wait with ?after=VERSION.")
	case g.ComputerToMove():
		return Refuse(NotYourTurn, "It is the computer's turn. POST to the game's /reply to have it move.")
	case !g.Plays(caller, g.position.Turn):
		return Refuse(NotYourTurn, "It is %s's turn. Wait for the move with ?after=VERSION.", g.position.Turn)
	}
	return nil
}

func errGameOver() error {
	return Refuse(GameOver, "The game is over. Start a new one with POST /api/v1/games.")
}

// advance marks a change that players see, and gives the mover a fresh clock.
func (g *Game) advance(now Moment) {
	g.Version++
	g.UpdatedAt, g.Deadline = now.Wall, 0
	if g.Ticking() {
		g.Deadline = now.Uptime + g.MoveTime
	}
}
