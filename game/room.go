package game

import "time"

// MaxMembers is the most players that one room holds.
const MaxMembers = 2000

// Room is where players find opponents, and are ranked by their results.
type Room struct {
	Code RoomCode
	Name string
	Host ID
	// Options are those of every game. Unless they hold a seed, each is dealt afresh.
	Options   Options
	Closed    bool
	CreatedAt time.Time
	// Members and Running count its players and its games in progress.
	Members, Running int
}

// RoomView is a room with its people, as it stands.
type RoomView struct {
	Room
	Standings []Member // best first
	Waiting   []Player // longest first
	Games     []Game   // in progress
}

// RoomEdit changes a room and some players' places in it, or refuses. It is
// given them as they are stored at the moment of its commit.
type RoomEdit func(room *Room, members []Member) error

// NewRoom opens a room for remote games, with fair deals where those exist and
// no other is asked for. Its error may be a *SetupError.
func NewRoom(code RoomCode, name string, host Player, options Options, now Moment) (Room, error) {
	if err := host.Authenticated("a room"); err != nil {
		return Room{}, err
	}
	options.Opponent, options.Level = Remote, nil
	if options.Deal == nil && options.Setup().HasFairDeals() {
		options.Deal = new(FairDeal)
	}
	var err error
	if options.Position == nil {
		err = options.Setup().Check()
	} else if options.Position.Over() {
		err = &SetupError{"position", "must have seeds in both rows, or the room's games would be over before they began"}
	}
	return Room{Code: code, Name: name, Host: host.ID, Options: options, CreatedAt: now.Wall}, err
}

// CheckEntry refuses a player who may not look for a game here. A game that is
// running can still be reached in a closed room.
func (r *Room) CheckEntry(m *Member) error {
	switch {
	case m.Name == "":
		return ErrNoPlayer
	case m.Removed:
		return Refuse(Forbidden, "The host has removed you from this room.")
	case r.Closed && m.Game.IsZero():
		return Refuse(RoomClosed, "The host has closed this room, so no more games start in it. Its standings can still be read.")
	case !m.Joined && r.Members >= MaxMembers:
		return Refuse(RoomFull, "This room is full: it holds at most %d players. Ask its host to open another.", MaxMembers)
	}
	return nil
}

// Admit makes a player a member, unless they are one.
func (r *Room) Admit(m *Member) error {
	if err := r.CheckEntry(m); err != nil || m.Joined {
		return err
	}
	m.Joined, m.Rating = true, initialRating
	r.Members++
	return nil
}

// Expel takes a member out of the standings for good, at the host's request.
func (r *Room) Expel(caller ID, m *Member) error {
	switch {
	case caller != r.Host:
		return Refuse(Forbidden, "Only the room's host can remove a member.")
	case !m.Joined:
		return Refuse(NotFound, "That player is not a member of this room.")
	case !m.Removed:
		m.Removed = true
		r.Members--
	}
	return nil
}

// Forget drops all that the room holds of an erased player. If that is its host,
// it loses the name that they gave it, and closes, as nobody else could close it.
func (r *Room) Forget(m *Member) {
	if m.ID == r.Host {
		r.Host, r.Name, r.Closed = ID{}, "", true
	}
	if m.Joined && !m.Removed {
		r.Members--
	}
	*m = Member{Player: m.Player}
}

// Close stops new games, at the host's request. Those in progress go on and count.
func (r *Room) Close(caller ID) error {
	if caller != r.Host {
		return Refuse(Forbidden, "Only the room's host can close it.")
	}
	r.Closed = true
	return nil
}

// Pair starts a game between two members, and seats whoever is due to move
// first on the side that starts. If both are equally due, that is earlier.
func (r *Room) Pair(id ID, earlier, later *Member, now Moment) (Game, error) {
	settings, err := r.Options.Settings()
	if err != nil {
		return Game{}, err
	}
	first, second := earlier, later
	if later.startsBefore(earlier) {
		first, second = later, earlier
	}
	g := unseated(id, settings, now)
	g.Room = r.Code
	g.seat(g.Start.Turn, first.Player)
	g.seat(g.Start.Turn.Other(), second.Player)
	g.restartClock(now)
	return g, nil
}

// enterRoom is the RoomEdit of a new game. It has the last word on a pairing:
// whatever was true when the two were chosen, both must be free now.
func (g *Game) enterRoom(room *Room, members []Member) error {
	for _, side := range Sides {
		m := &members[side]
		if room.CheckEntry(m) != nil || !m.Joined || !m.Game.IsZero() {
			return ErrChanged
		}
		m.begin(g.ID, g.Seats[side.Other()], side == g.Start.Turn)
	}
	room.Running++
	return nil
}

// scoreInRoom is the RoomEdit of a game that has just ended.
func (g *Game) scoreInRoom(room *Room, members []Member) error {
	result, _ := g.Result()
	score(&members[result.Winner], &members[result.Winner.Other()], result.Draw)
	room.Running--
	return nil
}
