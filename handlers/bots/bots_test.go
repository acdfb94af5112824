package bots

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/bots/process"
)

var (
	patient = Times{Move: time.Minute, Start: time.Minute}
	// North is to move, and its fullest pit is 2.
	request = match.Request{GameID: "g", Position: game.NewPosition([]int{1, 2, 9}, []int{4, 8, 0}, game.North)}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fake(protocol string, args ...string) string {
	role := map[string]string{"run": "program", "kgp": "agent"}[protocol]
	return "bot=" + protocol + ":" + shellquote.Join(append([]string{os.Args[0], role}, args...)...)
}

func open(t *testing.T, what string, times Times) (player match.Player, log string) {
	t.Helper()
	var spec Spec
	check(t, spec.UnmarshalText([]byte(what)))
	dir := t.TempDir()
	field, err := Open(t.Context(), []Spec{spec}, Options{Times: times, LogDir: dir})
	check(t, err)
	player, release := field.Entrants[0].Take()
	t.Cleanup(func() {
		release()
		check(t, field.Close())
	})
	return player, filepath.Join(dir, "1-bot.log")
}

func wantPit(t *testing.T, player match.Player, pit int) {
	t.Helper()
	if answer, err := player.Play(t.Context(), request); err != nil || answer.Random || !slices.Equal(answer.Pits, []int{pit}) {
		t.Fatalf("got %+v, %v; want pit %d", answer, err, pit)
	}
}

func wantForfeit(t *testing.T, player match.Player, reason string) {
	t.Helper()
	if _, err := player.Play(t.Context(), request); !match.IsForfeit(err) || !strings.Contains(err.Error(), reason) {
		t.Fatalf("got %v, want a forfeit with %q", err, reason)
	}
}

func waitForLog(t *testing.T, path, want string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		text, _ := os.ReadFile(path)
		if strings.Contains(string(text), want) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("no %q in the log %.2000q", want, text)
		}
	}
}

func TestDescriptions(t *testing.T) {
	for text, want := range map[string]string{
		" Novice ":                       "novice|novice|[]",
		"quick = HARD:0.05s":             "quick|hard:50ms|[]",
		"=1+1=random":                    "=1+1|random|[]",
		"http://me:secret@bot.test/?a=b": "http://me:xxxxx@bot.test/?a=b|http://me:xxxxx@bot.test/?a=b|[]",
		`run:bot --vs=easy "a b" $HOME`:  `run:bot --vs=easy "a b" $HOME|run:bot --vs=easy "a b" $HOME|["bot" "--vs=easy" "a b" "$HOME"]`,
		"Zoë\x1b[2J\u202e=kgp:./a x=1":   `Zoë\x1b[2J\u202e|kgp:./a x=1|["./a" "x=1"]`,
		"python3 bot.py":                 `"run:COMMAND"`,
		"name=":                          "not a player",
		"run: ":                          "needs a command",
		"run:bot 'open":                  "cannot be split",
		"http:/bot":                      "malformed",
		"random:3":                       "not a player",
	} {
		var spec Spec
		err := spec.UnmarshalText([]byte(text))
		if got := fmt.Sprintf("%s|%s|%q", spec.Name, spec.What, spec.command); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestAProgramIsKeptBetweenMoves(t *testing.T) {
	player, _ := open(t, fake("run", "counts"), patient)
	for number := 1; number <= 3; number++ {
		wantPit(t, player, number)
	}
}

func TestAFaultyProgramForfeitsAndIsStartedAgain(t *testing.T) {
	for behaviour, reason := range map[string]string{
		"crashes":  `stopped running (exit status 3); its standard error ends "\x1b[2JKeyError"`,
		"hangs":    "was late",
		"floods":   "more than 16384 bytes",
		"babbles":  `"pit 3" is not JSON`,
		"chatters": `"thinking"`,
	} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			times := patient
			if behaviour == "hangs" {
				times.Move = time.Millisecond
			}
			player, _ := open(t, fake("run", behaviour), times)
			wantPit(t, player, 1)
			wantForfeit(t, player, reason)
			wantPit(t, player, 1)
		})
	}
}

func TestAProgramThatNeverReadsCannotHoldUpItsGame(t *testing.T) {
	player, _ := open(t, fake("run", "deaf"), patient)
	var err error
	for err == nil {
		_, err = player.Play(t.Context(), request)
	}
	if !match.IsForfeit(err) {
		t.Error(err)
	}
}

func TestAMissingProgramIsNoBot(t *testing.T) {
	player, _ := open(t, "run:./no-such-bot", patient)
	wantForfeit(t, player, "could not be started")
}

func TestALogKeepsItsEndWithinBounds(t *testing.T) {
	player, log := open(t, fake("run", "logs"), patient)
	wantPit(t, player, 1)
	wantPit(t, player, 1)
	waitForLog(t, log, "the end")
	latest, _ := os.ReadFile(log)
	older, _ := os.ReadFile(log + ".old")
	if len(older) == 0 || len(latest)+len(older) > process.MaxLog {
		t.Errorf("the log's files hold %d and %d bytes", len(latest), len(older))
	}
}

func TestAProgramsChildrenRestAndEndWithIt(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	player, _ := open(t, fake("run", "spawns", listener.Addr().String()), patient)
	connected := make(chan net.Conn, 1)
	go func() {
		ticks, _ := listener.Accept()
		connected <- ticks
	}()
	for len(connected) == 0 { // the child only runs while the program has moves to make
		wantPit(t, player, 1)
	}
	ticks := <-connected
	defer ticks.Close()

	for began := time.Now(); runtime.GOOS != "windows" && !errors.Is(err, os.ErrDeadlineExceeded); {
		check(t, ticks.SetDeadline(time.Now().Add(300*time.Millisecond)))
		if _, err = ticks.Read(make([]byte, 1024)); time.Since(began) > time.Minute {
			t.Fatal("the child runs on between moves")
		}
	}
	player.Close()
	check(t, ticks.SetDeadline(time.Now().Add(time.Minute)))
	if _, err := io.Copy(io.Discard, ticks); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the child has outlived the program")
	}
}

func TestAnAgentIsSouthAndItsLastMoveCounts(t *testing.T) {
	for behaviour, allowed := range map[string]time.Duration{"yields": time.Minute, "thinks": 2 * time.Second} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			player, log := open(t, fake("kgp", behaviour), Times{Move: allowed, Start: time.Minute})
			wantPit(t, player, 2)
			wantPit(t, player, 2)
			player.Close()
			for _, heard := range []string{"kgp 1 1 0\n", "@3 pong\n", "set game:id \"g\"\n", "2 state <3,0,0,4,8,0,1,2,9>\n", "@2 stop\n"} {
				waitForLog(t, log, heard)
			}
		})
	}
}

func TestASilentAgentGetsARandomMove(t *testing.T) {
	player, _ := open(t, fake("kgp", "silent"), Times{Move: time.Millisecond, Start: time.Minute})
	for range 2 { // the second is not given the move that came after the first one's stop
		if answer, err := player.Play(t.Context(), request); err != nil || !answer.Random || !request.Position.CanPlay(answer.Pits[0]) {
			t.Errorf("%+v, %v", answer, err)
		}
	}
}

func TestAFaultyAgentForfeits(t *testing.T) {
	for behaviour, reason := range map[string]string{
		"absent": "stopped running (exit status 0)", "evaluates": "only freeplay", "crashes": "exit status 3",
		"babbles": `"{pit: 3}"`, "floods": "flooded", "hangs": "no pong",
	} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			times := patient
			if behaviour == "hangs" {
				times = Times{Move: time.Millisecond, Start: 3 * time.Second}
			}
			player, _ := open(t, fake("kgp", behaviour), times)
			wantForfeit(t, player, reason)
		})
	}
}

func TestAnEndpointGetsOneRequestAtATime(t *testing.T) {
	var busy atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		others := busy.Add(1) - 1
		time.Sleep(5 * time.Millisecond)
		busy.Add(-1)
		fmt.Fprintf(w, `{"pit": %d}`, 1+others)
	}))
	defer server.Close()
	player, _ := open(t, server.URL, patient)
	var games sync.WaitGroup
	for range 8 {
		games.Go(func() {
			if answer, err := player.Play(t.Context(), request); err != nil || answer.Pits[0] != 1 {
				t.Errorf("%+v, %v", answer, err)
			}
		})
	}
	games.Wait()
}
