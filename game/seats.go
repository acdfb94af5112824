package game

import "crypto/subtle"

// Owned reports whether the game was created with a token.
func (g *Game) Owned() bool { return !g.Seats[South].IsZero() }

// Plays reports whether the caller may move for a side.
func (g *Game) Plays(caller ID, side Side) bool {
	if g.Opponent == Computer && side == ComputerSide {
		return false
	}
	return !g.Owned() || !caller.IsZero() && g.Seats[side] == caller
}

// Authorize refuses a caller who may not change the game. The methods that
// change a game, Join aside, assume that it has passed.
func (g *Game) Authorize(caller ID) error {
	switch {
	case g.Plays(caller, South) || g.Plays(caller, North):
		return nil
	case caller.IsZero():
		return Refuse(Unauthorized, "Only its players can change this game. Send your token as Authorization: Bearer TOKEN.")
	}
	return Refuse(Forbidden, "This game belongs to other players. You can watch it, or start your own.")
}

// Authenticated refuses a caller without a token; what names the thing that
// needs one.
func (p Player) Authenticated(what string) error {
	if p.ID.IsZero() {
		return needToken(what)
	}
	return nil
}

func needToken(what string) error {
	return Refuse(Unauthorized, "You need a token for %s. Get one from POST /api/v1/players and send it as Authorization: Bearer TOKEN.", what)
}

// Join seats a player, who has a token, at north and starts the clock. It
// changes nothing if they sit there already.
func (g *Game) Join(player Player, invite ID, now Moment) error {
	switch {
	case g.Opponent != Remote:
		return Refuse(NotAvailable, `Only a game created with "opponent": "remote" can be joined.`)
	case subtle.ConstantTimeCompare(invite[:], g.Invite[:]) == 0:
		return Refuse(Forbidden, "That is not this game's invite. Ask its creator for it again.")
	case player.ID == g.Seats[North]:
		return nil
	case player.ID == g.Seats[South]:
		return Refuse(NotAvailable, "You created this game and play south. Send the invite to your opponent.")
	case g.Status() != Waiting:
		return Refuse(NotAvailable, "This game has no free seat. You can watch it, or start your own.")
	}
	g.seat(North, player)
	g.advance(now)
	return nil
}

// InviteFor returns the invite if the caller may see it, or the zero ID.
func (g *Game) InviteFor(caller ID) ID {
	if g.Status() == Waiting && caller == g.Seats[South] {
		return g.Invite
	}
	return ID{}
}

// Abandon is what erasing a player does to one of their games. It reports
// whether an opponent remains for whom to keep it, resigned if it was running.
func (g *Game) Abandon(player ID, now Moment) (keep bool) {
	for _, side := range Sides {
		keep = keep || g.Seats[side] != player && g.Names[side] != ""
	}
	return keep && (g.Status() == Finished || g.Resign(player, now) == nil)
}

func (g *Game) seat(side Side, player Player) {
	g.Seats[side], g.Names[side] = player.ID, player.Name
}
