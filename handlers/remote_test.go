package handlers

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kalah/handlers/wire"
)

const tenSeconds = `{"opponent":"remote","moveTimeMs":10000}`

// pair starts a remote game that both players have joined.
func (s *site) pair(settings string) (south, north caller, g wire.Game) {
	s.t.Helper()
	south, north = s.player("Ada"), s.player("Bob")
	g = south.create(settings)
	return south, north, north.act(g, "join", invite(g)).Game
}

func TestJoining(t *testing.T) {
	s := newSite(t)
	ada, bob, eve := s.player("Ada"), s.player("Bob"), s.player("Eve")
	s.guest().post(games, remoteGame).refused(401, "unauthorized")
	g := ada.create(remoteGame)
	join := at(g, "/join")
	equal(t, "status", g.Status, "waiting")
	equal(t, "the creator's invite", ada.read(g).Invite, g.Invite)
	equal(t, "a spectator's invite", eve.read(g).Invite+s.guest().read(g).Invite, "")
	equal(t, "the invite in a spectator's text", strings.Contains(eve.get(at(g, "?format=text")).body, g.Invite), false)

	ada.post(at(g, "/moves"), pit(1)).refused(409, "not_available", "joined")
	ada.post(join, invite(g)).refused(409, "not_available", "You created")
	s.guest().post(join, invite(g)).refused(401, "unauthorized")
	bob.post(join, "").refused(422, invalid, "invite")
	for _, wrong := range []string{"wrong", g.ID, strings.Repeat("a", 26)} {
		bob.post(join, invite(wire.Game{Invite: wrong})).refused(403, "forbidden")
	}
	bob.post(at(ada.create(""), "/join"), invite(g)).refused(409, "not_available")

	joined := bob.act(g, "join", invite(g))
	equal(t, "after the join", []any{joined.Game.Status, joined.Game.Version, joined.Game.You}, []any{"playing", int64(2), []string{"north"}})
	equal(t, "players", []wire.Player{joined.Game.Players.South.Player, joined.Game.Players.North.Player}, []wire.Player{ada.Player, bob.Player})
	equal(t, "joining again", bob.act(g, "join", invite(g)), joined)
	equal(t, "the invite afterwards", ada.read(g).Invite, "")
	eve.post(join, invite(g)).refused(409, "not_available", "no free seat")
}

func TestARemoteGameIsPlayedInTurnsWithoutHelp(t *testing.T) {
	ada, bob, g := newSite(t).pair(remoteGame)
	bob.post(at(g, "/moves"), pit(1)).refused(409, "not_your_turn")
	equal(t, "can undo", ada.act(g, "moves", pit(1)).Game.CanUndo, false)
	ada.post(at(g, "/moves"), pit(2)).refused(409, "not_your_turn")
	ada.post(at(g, "/undo"), "").refused(409, "not_available")
	bob.post(at(g, "/hint"), "").refused(409, "not_available")
	equal(t, "a reply", ada.act(g, "reply", "").Moves, []wire.Move{})
	equal(t, "resigning out of turn", ada.act(g, "resign", "").Game.Result, &wire.Result{Winner: "north", Reason: "resigned"})
	equal(t, "records", []wire.Records{ada.records(), bob.records()}, make([]wire.Records, 2))
}

func TestResigningAWaitingGameRemovesIt(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		g := ada.create(remoteGame)
		events := ada.follow(g)
		events.next()
		equal(t, "status", ada.act(g, "resign", "").Game.Status, "cancelled")
		last := events.next().Game
		equal(t, "the last event", []any{last.Status, last.Result, last.Turn}, []any{"cancelled", (*wire.Result)(nil), ""})
		events.ends()
		equal(t, "a later read", ada.get(at(g, "")).refused(404, "not_found").Game.Status, "cancelled")
		s.player("Bob").post(at(g, "/join"), invite(g)).refused(404, "not_found")
		equal(t, "games", ada.list("").Games, []wire.Game{})
	})
}

func TestTheClockStartsAtTheJoinAndEndsTheGame(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, bob := s.player("Ada"), s.player("Bob")
		g := ada.create(tenSeconds)
		time.Sleep(time.Hour)
		equal(t, "at the join", *bob.act(g, "join", invite(g)).Game.RemainingMs, 10_000)
		time.Sleep(9 * time.Second)
		equal(t, "later", *ada.read(g).RemainingMs, 1000)
		equal(t, "after a move", *ada.act(g, "moves", pit(1)).Game.RemainingMs, 10_000)

		began := time.Now()
		ended := decode[wire.Game](ada.get(at(g, "?after=3")).want(200))
		equal(t, "the wait", time.Since(began), 10*time.Second)
		equal(t, "result", ended.Result, &wire.Result{Winner: "south", Reason: "timeout"})
		bob.post(at(g, "/moves"), pit(1)).refused(409, "game_over")

		s.stop()
		s.start()
		ended.Players.South.Connected = new(false)
		equal(t, "as stored", ada.list("?status=finished").Games, []wire.Game{ended})
	})
}

func TestNobodyLosesOnTimeWhileTheServerIsDown(t *testing.T) {
	for _, c := range []struct {
		settings   string
		used, left time.Duration
	}{
		{tenSeconds, 9 * time.Second, 10 * time.Second},
		{`{"opponent":"remote","moveTimeMs":3600000}`, 20 * time.Minute, 40 * time.Minute},
		{`{"opponent":"remote","moveTimeMs":3600000}`, time.Hour - time.Second, time.Minute},
	} {
		inBubble(t, func(t *testing.T, s *site) {
			ada, _, g := s.pair(c.settings)
			time.Sleep(c.used)
			s.stop()
			time.Sleep(48 * time.Hour)
			s.start()
			equal(t, "time left", *ada.read(g).RemainingMs, c.left.Milliseconds())
			time.Sleep(c.left - time.Millisecond)
			equal(t, "just in time", ada.read(g).Status, "playing")
			time.Sleep(time.Millisecond)
			synctest.Wait()
			equal(t, "result", ada.read(g).Result, &wire.Result{Winner: "north", Reason: "timeout"})
		})
	}
}

func TestALateMoveLosesEvenBeforeTheTimerFires(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, _, g := s.pair(tenSeconds)
		s.config.Service.Stop() // and its timers with it
		time.Sleep(11 * time.Second)
		ada.post(at(g, "/moves"), pit(1)).refused(409, "game_over")
		equal(t, "reason", ada.read(g).Result.Reason, "timeout")
	})
}
