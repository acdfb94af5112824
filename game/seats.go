package game

import (
	"crypto/subtle"
	"slices"
)

// Owned reports whether the game was created with a token.
func (g *Game) Owned() bool { return g.Seats != [2]ID{} }

// Players lists, once each, the players among whose games this one belongs.
func (g *Game) Players() []ID {
	return slices.Compact(slices.DeleteFunc([]ID{g.Seats[South], g.Seats[North], g.Invited}, ID.IsZero))
}

// Plays reports whether the caller may move for a side.
func (g *Game) Plays(caller ID, side Side) bool {
	if g.Opponent == Computer && side == ComputerSide {
		return false
	}
	return !g.Owned() || !caller.IsZero() && g.Seats[side] == caller
}

// Authorize refuses a caller who may not change the game. The methods that
// change a game, Join aside, assume that it has passed. It passes the player to
// whom a rematch is offered, who declines by resigning.
func (g *Game) Authorize(caller ID) error {
	switch {
	case g.Plays(caller, South) || g.Plays(caller, North):
		return nil
	case caller.IsZero():
		return Refuse(Unauthorized, "Only its players can change this game.")
	case caller == g.Invited:
		return nil
	}
	return Refuse(Forbidden, "This game belongs to other players. You can watch it, or start your own.")
}

// Authenticated refuses a caller without a token; what names the thing that
// needs one.
func (p Player) Authenticated(what string) error {
	if p.ID.IsZero() {
		return Refuse(Unauthorized, "You need a token for %s.", what)
	}
	return nil
}

// Join gives a player, who has a token, the free side and starts the clock. It
// changes nothing if they have joined already. The Invited player needs no invite.
func (g *Game) Join(player Player, invite ID, now Moment) error {
	invited := g.Offered() && player.ID == g.Invited || !invite.IsZero() && subtle.ConstantTimeCompare(invite[:], g.Invite[:]) == 1
	switch {
	case g.Opponent != Remote:
		return Refuse(NotAvailable, "Only a remote game can be joined.")
	case !invited:
		return Refuse(Forbidden, "That is not this game's invite. Ask its creator for it again.")
	case player.ID == g.Seats[North]:
		return nil
	case player.ID == g.Seats[South]:
		return Refuse(NotAvailable, "You created this game and play south. Send the invite to your opponent.")
	case g.Status() != Waiting:
		return Refuse(NotAvailable, "This game has no free seat. You can watch it, or start your own.")
	}
	g.seat(Side(slices.Index(g.Seats[:], ID{})), player)
	g.Invited = ID{}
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

// Abandon is what erasing a player does to one of their games: they resign it if
// it is not over. It reports whether an opponent remains for whom to keep it.
func (g *Game) Abandon(player ID, now Moment) (keep bool) {
	_ = g.Resign(player, now) // refused only by a game that has ended already
	for _, side := range Sides {
		keep = keep || g.Seats[side] != player && g.Names[side] != ""
	}
	return keep
}

func (g *Game) seat(side Side, player Player) {
	g.Seats[side], g.Names[side] = player.ID, player.Name
}
