package blackbox

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/kalah/kalahtest"
	"kalah/game"
)

type matchResult struct {
	Games  int      `json:"games"`
	Wins   int      `json:"wins"`
	Draws  int      `json:"draws"`
	Losses int      `json:"losses"`
	Margin float64  `json:"meanMargin"`
	EloLow *float64 `json:"eloLow"`
	A      struct {
		Forfeits int `json:"forfeits"`
	} `json:"a"`
}

func matchCommand(t *testing.T, args ...string) *exec.Cmd {
	return command(t, t.TempDir(), kalahtest.Binary(t), slices.Concat([]string{"match", "--cache-dir=cache"}, kalahtest.SmallEngine, args)...)
}

func playMatch(t *testing.T, args ...string) (result matchResult, stderr string) {
	t.Helper()
	cmd := matchCommand(t, append(args, "--json")...)
	check(t, json.Unmarshal([]byte(run(t, cmd)), &result))
	return result, fmt.Sprint(cmd.Stderr)
}

func serveBot(t *testing.T, handler http.HandlerFunc) string {
	bot := httptest.NewServer(handler)
	t.Cleanup(bot.Close)
	return bot.URL
}

func TestMatchIsSeededAndItsGamesReplay(t *testing.T) {
	var files [2]string
	var result matchResult
	for i := range files {
		path := filepath.Join(t.TempDir(), "games.jsonl")
		result, _ = playMatch(t, "Medium", "easy", "--games=21", "--seeds-per-pit=5", "--empty-capture", "--random-seed=0", "--games-file", path)
		text, err := os.ReadFile(path)
		check(t, err)
		files[i] = string(text)
	}
	if files[0] != files[1] {
		t.Error("one seed gave two different matches")
	}

	replayed := matchResult{EloLow: result.EloLow}
	for text := range strings.Lines(files[0]) {
		var line struct {
			Start   string        `json:"start"`
			History []client.Move `json:"history"`
			South   string        `json:"south"`
		}
		check(t, json.Unmarshal([]byte(text), &line))
		p, err := game.ParsePosition(line.Start)
		check(t, err)
		for _, move := range line.History {
			p = p.Play(move.Pit, game.EmptyCapture).After
		}
		if !p.Over() || p.Stores[game.South]+p.Stores[game.North] != 60 {
			t.Fatalf("%s replays to %v", text, p)
		}
		lead := p.Lead(game.North)
		if line.South == "medium" {
			lead = -lead
		}
		replayed.Games++
		replayed.Margin += float64(lead)
		switch {
		case lead > 0:
			replayed.Wins++
		case lead < 0:
			replayed.Losses++
		default:
			replayed.Draws++
		}
	}
	replayed.Margin /= 21
	if replayed != result || result.Games != 21 || result.EloLow == nil || *result.EloLow <= 0 {
		t.Errorf("reported %+v; the games give %+v", result, replayed)
	}
}

func TestMatchReportsInWords(t *testing.T) {
	cmd := matchCommand(t, "hard:2ms", "easy", "--games=2", "--random-seed=5")
	output := run(t, cmd) + fmt.Sprint(cmd.Stderr)
	for _, want := range []string{"A (hard:2ms) against B (easy)", "random seed 5", "drawn", "mean margin", "Elo", "ms a move", "1/2"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in:\n%s", want, output)
		}
	}
}

func TestBotIsSentThePosition(t *testing.T) {
	bot := serveBot(t, func(w http.ResponseWriter, r *http.Request) {
		var asked struct {
			Position string `json:"position"`
			Board    map[string]struct {
				Pits  [6]int `json:"pits"`
				Store int    `json:"store"`
			} `json:"board"`
			Turn         string `json:"turn"`
			LegalMoves   []int  `json:"legalMoves"`
			EmptyCapture bool   `json:"emptyCapture"`
			TimeMs       int    `json:"timeMs"`
		}
		_ = json.NewDecoder(r.Body).Decode(&asked)
		p, err := game.ParsePosition(asked.Position)
		if err != nil || asked.Turn != p.Turn.String() || !slices.Equal(asked.LegalMoves, p.LegalMoves()) ||
			asked.Board["north"].Pits != [6]int(p.Row(game.North)) || asked.Board["south"].Store != p.Stores[game.South] ||
			!asked.EmptyCapture || asked.TimeMs != 30_000 {
			t.Errorf("the bot was sent %+v", asked)
			return
		}
		fmt.Fprintf(w, "\ufeff{\"pit\": %d, \"comment\": \"extra\"}\r\n", asked.LegalMoves[0])
	})
	if result, stderr := playMatch(t, bot, "easy", "--games=2", "--empty-capture", "--bot-time=30s"); result.A.Forfeits != 0 {
		t.Error(stderr)
	}
}

func TestBadBotForfeitsAndIsToldWhy(t *testing.T) {
	says := func(text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
	}
	for _, c := range []struct {
		bot        http.HandlerFunc
		time, want string
	}{
		{says(`{"pit": 7}`), "30s", "illegal move: pit 7"},
		{says(`{"pit": 0}`), "30s", "illegal move: pit 0"},
		{says(`{"pit": "3"}`), "30s", "malformed"},
		{says(`{}`), "30s", "malformed"},
		{says("\x1b[2J\u009b\r"), "30s", `malformed answer: "\x1b[2J\u009b\r"`},
		{says(strings.Repeat(" ", 1<<20)), "30s", "more than 16384 bytes"},
		{http.NotFound, "30s", "status 404"},
		{http.RedirectHandler("/", http.StatusTemporaryRedirect).ServeHTTP, "30s", "status 307"},
		{func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}, "1ms", "late"},
	} {
		result, stderr := playMatch(t, serveBot(t, c.bot), "easy", "--games=2", "--bot-time", c.time)
		if result.Losses != 2 || result.A.Forfeits != 2 || !strings.Contains(stderr, c.want) || strings.ContainsAny(stderr, "\x1b\u009b\r") {
			t.Errorf("want two games lost for %q; got %+v and %q", c.want, result, stderr)
		}
	}
}

func TestInterruptedMatchReportsItsGamesSoFar(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt")
	}
	var calls atomic.Int32
	thirdGame := make(chan struct{})
	cmd := matchCommand(t, "easy", "--json", "--bot-time=1m", serveBot(t, func(_ http.ResponseWriter, r *http.Request) {
		if _, _ = io.Copy(io.Discard, r.Body); calls.Add(1) == 3 {
			close(thirdGame)
			<-r.Context().Done()
		}
	}))
	summary := background(t, cmd)
	select {
	case <-thirdGame:
	case <-time.After(time.Minute):
		t.Fatal("the match never reached its third game")
	}
	check(t, cmd.Process.Signal(os.Interrupt))
	var result matchResult
	check(t, json.Unmarshal([]byte(summary()), &result))
	if err := cmd.Wait(); err == nil || result.Games != 2 {
		t.Errorf("exit %v with %+v", err, result)
	}
}

func TestMatchRefusesBadArguments(t *testing.T) {
	hangsUp := serveBot(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for args, want := range map[string]string{
		"expert easy":                 "not a player",
		"127.0.0.1:9000 easy":         "http://",
		"hard:50 easy":                "hard:50ms",
		"easy:1s easy":                "only hard",
		"easy easy --games=0":         "--games",
		"easy easy --seeds-per-pit=7": "3 to 6",
		strings.Replace(hangsUp, "//", "//me:secret@", 1) + " easy": "is it running?",
	} {
		cmd := matchCommand(t, strings.Fields(args)...)
		err := cmd.Run()
		if stderr := fmt.Sprint(cmd.Stderr); err == nil || !strings.Contains(stderr, want) || strings.Contains(stderr, "secret") {
			t.Errorf("%s: %v, %q; want %q", args, err, stderr, want)
		}
	}
}
