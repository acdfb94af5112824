package game

// Change is one game's part in a commit, with all that follows from it. Every
// ending is stored as a Change, so a result reaches the records and the
// standings together with the game, and only once.
type Change struct {
	// Game is stored only if its Revision is still the stored one, 0 for a new game.
	Game *Game
	// WasTicking says whether its clock ran before.
	WasTicking bool
	// Records is added to the records of the player at south.
	Records Records
	// InRoom, if set, is applied to the game's room and its players, south first.
	InRoom RoomEdit
	// Remove deletes the game.
	Remove bool
	// Leaver, if set, is an erased player among whose games this one is no longer listed.
	Leaver ID
}

// ChangeFrom describes the step between two snapshots of a game. Before a new
// game comes the zero Game.
func ChangeFrom(before, after *Game) Change {
	change := Change{Game: after, WasTicking: before.Ticking(), Records: after.Tally().Minus(before.Tally())}
	switch {
	case after.Room == "":
	case before.ID.IsZero():
		change.InRoom = after.enterRoom
	case before.Status() == Playing && after.Status() == Finished:
		change.InRoom = after.scoreInRoom
	}
	return change
}

// Query selects a page of one player's games.
type Query struct {
	Player   ID
	Statuses []Status
	// After is the Next of the page before, or the zero ID for the first page.
	After ID
	Limit int
}

// Page is some of a player's games, newest first.
type Page struct {
	Games []Game
	// Next continues the list. It is the zero ID on the last page.
	Next ID
}
