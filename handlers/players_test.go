package handlers

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kalah/handlers/wire"
	"kalah/storage"
)

func TestAPlayerHasANameThatShowsInTheirGames(t *testing.T) {
	s := newSite(t)
	equal(t, "no name", decode[wire.Credentials](s.guest().post(players, "").want(201)).Name, "Guest")
	ada := s.player(" Ada ")
	equal(t, "me", decode[wire.Player](ada.get(me).want(200)), wire.Player{ID: ada.ID, Name: "Ada"})
	g := ada.create("")
	for typed, kept := range map[string]string{
		`<b>\"Zoë\"</b> \\ 🌰`:         `<b>"Zoë"</b> \ 🌰`,
		strings.Repeat("e\u0301", 40): strings.Repeat("é", 40),
	} {
		equal(t, "renamed", decode[wire.Player](ada.do(http.MethodPatch, me, `{"name":"`+typed+`"}`).want(200)).Name, kept)
		equal(t, "in the game", s.guest().read(g).Players.South.Name, kept)
	}
}

func TestOnlyItsPlayersChangeAGame(t *testing.T) {
	s := newSite(t)
	ada, eve, guest := s.player("Ada"), s.player("Eve"), s.guest()
	for _, settings := range []string{"", localGame, remoteGame} {
		g := ada.create(settings)
		for action, body := range map[string]string{"moves": pit(1), "reply": "", "undo": "", "resign": "", "hint": ""} {
			guest.post(at(g, "/"+action), body).refused(401, "unauthorized")
			eve.post(at(g, "/"+action), body).refused(403, "forbidden")
		}
		equal(t, "the game", ada.read(g), g)
		equal(t, "a spectator's sides", append(eve.read(g).You, guest.read(g).You...), []string{})
	}
}

func TestAGameWithoutATokenIsAnyonesAndCountsForNobody(t *testing.T) {
	s := newSite(t)
	g, eve := s.guest().create(""), s.player("Eve")
	equal(t, "players", g.Players, wire.Seats{})
	eve.act(g, "moves", pit(1))
	eve.act(g, "resign", "")
	equal(t, "records", eve.records(), wire.Records{})
	equal(t, "games", eve.list("").Games, []wire.Game{})
}

func TestAWrongTokenIsNeverTakenForNone(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	g := s.guest().create("")
	for _, header := range []string{"Bearer wrong", "Bearer", "Bearer " + ada.ID, "Basic " + ada.Token, ada.Token} {
		wrong := s.guest().with("Authorization", header)
		wrong.post(games, "").refused(401, "unauthorized")
		wrong.post(at(g, "/moves"), pit(1)).refused(401, "unauthorized")
		equal(t, "the challenge", wrong.get(at(g, "")).want(401).header.Get("WWW-Authenticate"), `Bearer realm="kalah"`)
		wrong.post(players, "").want(201)
	}
	s.guest().with("Authorization", "bearer  "+ada.Token).get(me).want(200)
	for _, path := range []string{me, me + "/records", me + "/games"} {
		s.guest().get(path).refused(401, "unauthorized", "POST /api/v1/players")
	}
}

func TestAFailedLookUpIsNotAWrongToken(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	must(t, s.store.Close())
	answer := ada.get(me)
	answer.refused(503, "unavailable", answer.header.Get("X-Request-Id"))
}

func TestNoSecretReachesTheLogOrTheFile(t *testing.T) {
	s := newSite(t)
	ada, bob := s.player("Ada"), s.player("Bob")
	g := ada.create(remoteGame)
	bob.act(g, "join", invite(g))
	ada.act(g, "moves", pit(1))
	ada.post(at(g, "/moves"), `{"`+ada.Token+`":1}`).want(400)
	ada.get(at(g, "/nothing?token="+ada.Token)).want(404)
	ada.get("/" + g.ID).want(404)
	ada.get("/static/" + g.ID).want(404)
	ada.with("X-Request-Id", g.ID).do(g.ID, at(g, ""), "").want(405)
	id := ada.get(at(g, "")).want(200).header.Get("X-Request-Id")
	must(t, s.store.Close())
	ada.get(at(g, "")).want(503)

	log := s.log.String()
	contains(t, log, "id="+id+" method=GET route=/api/v1/games/:id status=200", "code=malformed_request", "level=ERROR")
	file, err := os.ReadFile(filepath.Join(s.dir, storage.FileName))
	must(t, err)
	for _, secret := range []string{ada.Token, bob.Token, g.ID, g.Invite} {
		secret = strings.TrimPrefix(secret, "kalah_")
		equal(t, "a secret is in the log", strings.Contains(log, secret), false)
		equal(t, "a secret is in the file", strings.Contains(string(file), secret), false)
	}
}

func TestTheGameListPagesNewestFirst(t *testing.T) {
	s := newSite(t)
	ada, bob := s.player("Ada"), s.player("Bob")
	want := map[string][]string{}
	for i := range 25 {
		var g wire.Game
		switch i % 4 {
		case 0:
			g = ada.create(localGame)
		case 1:
			g = ada.act(ada.create(""), "resign", "").Game
		case 2:
			g = ada.create(remoteGame)
		case 3:
			g = bob.create(remoteGame)
			g = ada.act(g, "join", invite(g)).Game
		}
		bob.create("")
		want[""], want[g.Status] = append(want[""], g.ID), append(want[g.Status], g.ID)
	}
	equal(t, "the default page", len(ada.list("").Games), 20)
	for status, ids := range want {
		var got []string
		for page := (wire.GameList{}); got == nil || page.NextCursor != ""; {
			page = ada.list("?limit=3&status=" + status + "&cursor=" + page.NextCursor)
			equal(t, "a page is empty", len(page.Games) == 0, false)
			for _, g := range page.Games {
				got = append(got, g.ID)
			}
		}
		slices.Reverse(got)
		equal(t, "status="+status, got, ids)
	}
}

func TestErasingAPlayer(t *testing.T) {
	s := newSite(t)
	ada, bob := s.player("Ada"), s.player("Bob")
	own, waiting := ada.act(ada.create(""), "resign", "").Game, ada.create(remoteGame)
	hosted, joined, won := ada.create(remoteGame), bob.create(remoteGame), bob.create(remoteGame)
	bob.act(hosted, "join", invite(hosted))
	ada.act(joined, "join", invite(joined))
	ada.act(won, "join", invite(won))
	bob.act(won, "resign", "")

	ada.do(http.MethodDelete, me, "").want(204)
	ada.get(me).refused(401, "unauthorized")
	bob.get(at(own, "")).refused(404, "not_found")
	bob.get(at(waiting, "")).refused(404, "not_found")
	var left []string
	for _, g := range bob.list("?status=finished").Games {
		left = append(left, fmt.Sprint(g.You, g.Result.Winner, " ", g.Players.South != nil, g.Players.North != nil))
	}
	equal(t, "the opponent's games", left, []string{"[south]north true false", "[south]south true false", "[north]north false true"})

	bob.do(http.MethodDelete, me, "").want(204)
	s.guest().get(at(hosted, "")).refused(404, "not_found")
}

func TestAWinIsUnassistedUntilAHintOrAnUndo(t *testing.T) {
	ada := newSite(t).player("Ada")
	// Find a seed with which Easy loses to the first legal pit.
	var settings string
	var g wire.Game
	for seed := 0; g.Result == nil || g.Result.Winner != "south"; seed++ {
		settings = fmt.Sprintf(`{"level":"easy","seedsPerPit":3,"randomSeed":%d}`, seed)
		g, _ = ada.site.guest().playOut(ada.site.guest().create(settings))
	}

	g, _ = ada.playOut(ada.create(settings))
	equal(t, "a win", ada.records().Easy, wire.Record{Wins: 1, UnassistedWins: 1})
	g = ada.act(g, "undo", "").Game
	equal(t, "withdrawn", ada.records().Easy, wire.Record{})
	ada.playOut(g)
	equal(t, "won again", ada.records().Easy, wire.Record{Wins: 1})

	g = ada.create(settings)
	ada.post(at(g, "/hint"), "").want(200)
	ada.playOut(g)
	ada.playOut(ada.create(nearlyWon))
	equal(t, "after a hinted win and a set position", ada.records(), wire.Records{Easy: wire.Record{Wins: 2}})
}

func TestRecordsEqualARecountAfterAnyMixOfActions(t *testing.T) {
	ada, dice := newSite(t).player("Ada"), rand.New(rand.NewPCG(1, 2))
	kinds := []string{`"level":"easy"`, `"level":"easy","first":"north"`, `"level":"easy"`, `"level":"medium"`, `"opponent":"local"`}
	rounds := 30
	if testing.Short() {
		rounds = len(kinds)
	}
	var played []wire.Game
	for round := range rounds {
		played = append(played, ada.create(fmt.Sprintf(`{%s,"seedsPerPit":3,"randomSeed":%d}`, kinds[round%len(kinds)], round)))
		g := &played[round]
		// Half the endings are taken back.
		for g.Result == nil || dice.IntN(2) == 0 {
			switch roll := dice.IntN(40); {
			case g.Result != nil || roll == 0 && g.CanUndo:
				*g = ada.act(*g, "undo", "").Game
			case roll == 1:
				*g = ada.act(*g, "resign", "").Game
			default:
				*g = ada.act(*g, "moves", pit(g.LegalMoves[dice.IntN(len(g.LegalMoves))])).Game
			}
			equal(t, "records", ada.records(), recount(played))
		}
	}
	if easy := ada.records().Easy; !testing.Short() && (easy.Wins == 0 || easy.Losses == 0) {
		t.Errorf("the walk proves little, as it ended at %+v", easy)
	}
}

func recount(played []wire.Game) (records wire.Records) {
	for _, g := range played {
		record := map[string]*wire.Record{"easy": &records.Easy, "medium": &records.Medium}[g.Level]
		if record == nil || g.Result == nil {
			continue
		}
		*map[string]*int{"south": &record.Wins, "north": &record.Losses, "draw": &record.Draws}[g.Result.Winner]++
		if g.Result.Winner == "south" && !g.Assisted {
			record.UnassistedWins++
		}
	}
	return records
}
