package handlers

import (
	"context"
	"encoding/csv"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kalah/game"
	"kalah/handlers/wire"
)

const rooms = "/api/v1/rooms"

// openRoom returns the new room's path.
func (c caller) openRoom(settings string) string {
	c.site.t.Helper()
	return c.post(rooms, settings).want(201).header.Get("Location")
}

func (c caller) room(path string) wire.Room {
	c.site.t.Helper()
	return decode[wire.Room](c.get(path).want(200))
}

// meet pairs two players in a room. It needs a bubble.
func meet(t *testing.T, room string, first, second caller) wire.Game {
	t.Helper()
	waiting := first.later(http.MethodPost, room+"/seek", "")
	synctest.Wait()
	g := decode[wire.Pairing](second.post(room+"/seek", "").want(200)).Game
	equal(t, "the first seeker's game", decode[wire.Pairing](waiting().want(200)).Game.ID, g.ID)
	return *g
}

func TestARoomShowsItsSettings(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	s.guest().post(rooms, "").refused(401, "unauthorized")
	ada.post(rooms, `{"name":"\u200b"}`).refused(422, invalid, "invisible")

	path := ada.openRoom(`{"name":" Club ","moveTimeMs":30000}`)
	got := ada.room(path)
	equal(t, "the room", got, wire.Room{
		Code: strings.TrimPrefix(path, rooms+"/"), Name: "Club", Setup: wire.Setup{Pits: 6, SeedsPerPit: 4, Deal: "fair"}, MoveTimeMs: 30000,
		Host: true, Waiting: []wire.Player{}, Games: []wire.GameSummary{}, Standings: []wire.Standing{}, CreatedAt: got.CreatedAt,
	})
	got.Host = false
	equal(t, "for a guest, in lower case", s.guest().room(strings.ToLower(path)), got)
	equal(t, "where there is no fair deal", ada.room(ada.openRoom(`{"avalanche":true}`)).Deal, "even")
	for _, rest := range []string{"/00000000", "/no", "/no/events"} {
		ada.get(rooms+rest).refused(404, "not_found")
	}
}

func TestSeekersArePairedAndRanked(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, bob := s.player("Ada"), s.player("=1+1")
		room, began := ada.openRoom(""), time.Now()
		equal(t, "alone", []any{ada.post(room+"/seek", "").want(200).body, time.Since(began)}, []any{"{}\n", longestWait})

		g := meet(t, room, ada, bob)
		equal(t, "the game", []string{g.Status, rooms + "/" + g.Room}, []string{"playing", room})
		equal(t, "seeking again", decode[wire.Pairing](ada.post(room+"/seek", "").want(200)).Game.ID, g.ID)
		equal(t, "in progress", ada.room(room).Games[0].Board, g.Board)

		ada.act(g, "resign", "")
		equal(t, "standings", s.guest().room(room).Standings, []wire.Standing{
			{Player: bob.Player, Rating: 1516, Wins: 1}, {Player: ada.Player, Rating: 1484, Losses: 1},
		})
		table, err := csv.NewReader(strings.NewReader(ada.get(room + "?format=csv").want(200).body)).ReadAll()
		must(t, err)
		equal(t, "as CSV", table, [][]string{
			{"\ufeffrank", "name", "rating", "games", "wins", "draws", "losses"},
			{"1", "'=1+1", "1516", "1", "1", "0", "0"},
			{"2", "Ada", "1484", "1", "0", "0", "1"},
		})
	})
}

func TestASeekerWhoHangsUpIsNotPaired(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		room := ada.openRoom("")
		ctx, hangUp := context.WithCancel(t.Context())
		go ada.open(ctx, http.MethodPost, room+"/seek", strings.NewReader("{}")) //nolint:errcheck // it is cancelled
		synctest.Wait()
		equal(t, "waiting", ada.room(room).Waiting, []wire.Player{ada.Player})
		hangUp()
		synctest.Wait()
		equal(t, "the next seeker", s.player("Bob").post(room+"/seek", "").want(200).body, "{}\n")
	})
}

func TestOnlyTheHostRemovesMembersAndCloses(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		host, ada, bob := s.player("Host"), s.player("Ada"), s.player("Bob")
		room := host.openRoom("")
		g := meet(t, room, ada, bob)
		ada.do(http.MethodDelete, room+"/members/"+bob.ID, "").refused(403, "forbidden")
		ada.post(room+"/close", "").refused(403, "forbidden")

		host.do(http.MethodDelete, room+"/members/"+bob.ID, "").want(204)
		equal(t, "their game", ada.read(g).Status, "finished")
		equal(t, "members", len(host.room(room).Standings), 1)
		bob.post(room+"/seek", "").refused(403, "forbidden")

		waiting := ada.later(http.MethodPost, room+"/seek", "")
		synctest.Wait()
		equal(t, "closed", decode[wire.Room](host.post(room+"/close", "").want(200)).Closed, true)
		waiting().refused(409, "room_closed")
	})
}

func TestAFullRoomStatesItsLimitAndCanStillBeWatched(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	room := s.player("Host").openRoom("")
	must(t, s.store.EditRoom(game.RoomCode(ada.room(room).Code), func(room *game.Room, _ []game.Member) error {
		room.Members = game.MaxMembers
		return nil
	}))
	ada.post(room+"/seek", "").refused(409, "room_full", "at most 2000 players")
	equal(t, "the standings", ada.room(room).Standings, []wire.Standing{})
}

func TestARoomIsFollowedAloneOrInAPlayersStream(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		room := ada.openRoom("")
		ada.get(me+"/events?rooms=00000000").refused(404, "not_found")
		streams := []stream{ada.stream(room + "/events"), ada.stream(me + "/events?rooms=" + ada.room(room).Code)}
		for _, events := range streams {
			equal(t, "at first", events.nextRoom(), ada.room(room))
		}
		ada.post(room+"/close", "").want(200)
		for _, events := range streams {
			equal(t, "closed", events.nextRoom().Closed, true)
		}
	})
}
