package blackbox

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/kalah/kalahtest"
	"kalah/handlers/wire"
)

// testRoom is a room on a server of its own, and a folder for its bots' tokens.
type testRoom struct {
	t         *testing.T
	server    *kalahtest.Server
	host      *client.Conn
	code, dir string
}

func openRoom(t *testing.T, settings string) *testRoom {
	r := &testRoom{t: t, server: kalahtest.Start(t), dir: t.TempDir()}
	r.host = connect(t, r.server.URL)
	check(t, r.host.SignUp())
	r.code = r.call("POST", "", settings).Code
	return r
}

func (r *testRoom) call(method, path, body string) (room wire.Room) {
	r.t.Helper()
	answer, err := r.host.Do(method, client.API+"/rooms"+path, body)
	check(r.t, err)
	check(r.t, json.Unmarshal(answer, &room))
	return room
}

func (r *testRoom) command(player string, flags ...string) *exec.Cmd {
	args := []string{"connect", player, "--server", r.server.URL, "--room", strings.ToLower(r.code), "--data-dir=.", "--bot-time=30s"}
	return kalahCommand(r.t, r.dir, append(args, flags...)...)
}

// wantGames checks that the room has two players, each with so many results.
func (r *testRoom) wantGames(games int) {
	r.t.Helper()
	standings := r.call("GET", "/"+r.code, "").Standings
	for _, s := range standings {
		if len(standings) != 2 || s.Wins+s.Draws+s.Losses != games {
			r.t.Fatalf("want two players with %d games each: %+v", games, standings)
		}
	}
	if len(standings) == 0 {
		r.t.Error("nobody has played")
	}
}

func TestConnectedBotKeepsItsTokenAndLeavesAClosedRoom(t *testing.T) {
	room := openRoom(t, `{"pits": 4, "avalanche": true}`)
	opponent := room.command("hard:5ms")
	opponentSays := background(t, opponent)
	for range 2 {
		output := runExample(t, botsPage, "connect.sh", room.dir, "http://127.0.0.1:8080", room.server.URL, "7K3M9QXD", room.code+" --data-dir=.")
		wantAll(t, output, " to ", "against hard:5ms")
	}
	room.wantGames(4)
	wantAll(t, opponentSays(), "against Ada's bot")

	wantRefusal(t, room.command("hard:5ms"), "another kalah connect")
	wantRefusal(t, room.command("run:./no-such-bot"), "could not be started")
	wantRefusal(t, room.command("easy", "--room=AAAAAAAA"), "no room with that code")
	room.call("POST", "/"+room.code+"/close", "")
	check(t, opponent.Wait())
}

func TestConnectOutlivesRestartsOfTheServerAndTheBot(t *testing.T) {
	room := openRoom(t, `{"deal": "even", "moveTimeMs": 20000}`)
	var calls atomic.Int32
	killNow, killed := make(chan struct{}), make(chan struct{})
	bot := serveBot(t, firstPitBot(func(asked wire.BotRequest, _ http.ResponseWriter, _ *http.Request) bool {
		if asked.GameID != "trial" && asked.TimeMs >= 20000 {
			t.Errorf("the bot is told that it has %d ms, which is more than its clock", asked.TimeMs)
		}
		switch call := calls.Add(1); {
		case call == 3:
			close(killNow)
			<-killed
		case call >= 5 && call < 15: // through a move and its trial
			panic(http.ErrAbortHandler)
		}
		return false
	}))
	botSays := background(t, room.command(bot, "--games=2"))
	background(t, room.command("easy", "--games=2"))

	select {
	case <-killNow:
	case <-time.After(time.Minute):
		t.Fatal("the bot was never paired")
	}
	room.server.Kill()
	close(killed)
	room.server.Start()
	for range 2 {
		wantAll(t, botSays(), " to ") // played out
	}
	room.wantGames(2)
}

func TestConnectResignsForABotThatCannotMove(t *testing.T) {
	room := openRoom(t, `{"deal": "even"}`)
	background(t, room.command("easy", "--games=1"))
	wantAll(t, run(t, room.command(serveBot(t, says(`{"pit": 0}`)), "--games=1")), "lost (resigned) against easy")
}
