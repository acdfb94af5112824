package handlers

import (
	"testing"
	"time"

	"kalah/handlers/wire"
)

func TestARematchIsOfferedAndAccepted(t *testing.T) {
	s := newSite(t)
	ada, bob, g := s.pair(`{"opponent":"remote","deal":"random","pits":4,"moveTimeMs":600000}`)
	ada.post(at(g, "/rematch"), "").refused(409, "game_not_over")
	bob.act(g, "resign", "")
	s.player("Eve").post(at(g, "/rematch"), "").refused(403, "forbidden")

	answer := ada.post(at(g, "/rematch"), "").want(200)
	offer := decode[wire.Outcome](answer).Game
	equal(t, "the offer", []string{offer.Status, offer.RematchOf, answer.header.Get("Location")}, []string{"waiting", g.ID, at(offer, "")})
	equal(t, "the old game", bob.read(g).Rematch, offer.ID)
	equal(t, "offering again", ada.act(g, "rematch", "").Game, offer)

	next := bob.act(g, "rematch", "").Game
	equal(t, "accepted", []any{next.ID, next.Status, next.Start, next.Setup, next.MoveTimeMs}, []any{offer.ID, "playing", g.Start, g.Setup, g.MoveTimeMs})
	equal(t, "the other player moves first", next.You, []string{next.Turn})
	equal(t, "the running score", next.Series, &wire.Series{North: 1})

	local := ada.act(ada.create(localGame), "resign", "").Game
	ada.post(at(local, "/rematch"), "").refused(409, "not_available")
}

func TestOneStreamFollowsAllOfAPlayersGames(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, guest := s.player("Ada"), s.guest()
		running, watched := ada.create(localGame), guest.create(localGame)
		ada.act(ada.create(""), "resign", "")
		guest.get(me+"/events").refused(401, "unauthorized")
		ada.get(me+"/events?games=nothing").refused(422, invalid, `"nothing" is not a game's id`)

		events := ada.stream(me + "/events?heartbeatMs=2000&rooms=&games=" + watched.ID)
		first := map[string]bool{events.next().Game.ID: true, events.next().Game.ID: true}
		equal(t, "at first", first, map[string]bool{running.ID: true, watched.ID: true})
		moved := ada.act(running, "moves", pit(1))
		equal(t, "a move", events.next(), moved)
		moved = guest.act(watched, "moves", pit(2))
		equal(t, "a watched game's move", events.next(), moved)
		created := ada.create("")
		equal(t, "a new game", events.next().Game, created)

		began := time.Now()
		equal(t, "silence", []any{events.block(), time.Since(began)}, []any{": heartbeat", 2 * time.Second})
	})
}

func TestAPlayerHearsWhetherTheOpponentIsConnected(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, bob, g := s.pair(remoteGame)
		events := ada.stream(me + "/events")
		equal(t, "at first", *events.next().Game.Players.North.Connected, false)
		bobs := bob.follow(g)
		for !*events.next().Game.Players.North.Connected { //nolint:revive // a heartbeat would fail the test
		}
		must(t, bobs.body.Close())
		equal(t, "after leaving", *events.next().Game.Players.North.Connected, false)
	})
}
