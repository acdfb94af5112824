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
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/kalah/kalahtest"
	"kalah/game"
	"kalah/handlers/wire"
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
	return kalahCommand(t, t.TempDir(), append([]string{"match"}, args...)...)
}

// kalahCommand runs a subcommand in a folder, with a small engine.
func kalahCommand(t *testing.T, dir string, args ...string) *exec.Cmd {
	return command(t, dir, kalahtest.Binary(t), slices.Concat(args[:1], []string{"--cache-dir=cache"}, kalahtest.SmallEngine, args[1:])...)
}

// wantRefusal runs a command that must fail, and say why.
func wantRefusal(t *testing.T, cmd *exec.Cmd, why string) (stdout string) {
	t.Helper()
	output, err := cmd.Output()
	if stderr := fmt.Sprint(cmd.Stderr); err == nil || !strings.Contains(stderr, why) || strings.Contains(stderr, "secret") {
		t.Errorf("%s: %v, %q; want %q", cmd.Args[1:], err, stderr, why)
	}
	return string(output)
}

func readLines[T any](t *testing.T, path string) (values []T) {
	t.Helper()
	for line := range strings.Lines(readFile(t, path)) {
		var value T
		check(t, json.Unmarshal([]byte(line), &value))
		values = append(values, value)
	}
	return values
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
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

// firstPitBot plays the first legal pit, unless instead has answered.
func firstPitBot(instead func(wire.BotRequest, http.ResponseWriter, *http.Request) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var asked wire.BotRequest
		body, _ := io.ReadAll(r.Body)
		if json.Unmarshal(body, &asked) == nil && !instead(asked, w, r) {
			fmt.Fprintf(w, `{"pit": %d}`, asked.LegalMoves[0])
		}
	}
}

// inGames is a bot that passes its trial, and in games answers as bad does.
func inGames(bad http.HandlerFunc) http.HandlerFunc {
	return firstPitBot(func(asked wire.BotRequest, w http.ResponseWriter, r *http.Request) bool {
		if asked.GameID != "trial" {
			bad(w, r)
		}
		return asked.GameID != "trial"
	})
}

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) }
}

// stallingBot thinks for ever over its first move in one game, and says when it has begun.
func stallingBot(t *testing.T, gameID string) (url string, awaitStall func()) {
	stalled := make(chan struct{})
	var once atomic.Bool
	url = serveBot(t, firstPitBot(func(asked wire.BotRequest, _ http.ResponseWriter, r *http.Request) bool {
		if asked.GameID == gameID && !once.Swap(true) {
			close(stalled)
			<-r.Context().Done()
		}
		return false
	}))
	return url, func() {
		select {
		case <-stalled:
		case <-time.After(time.Minute):
			t.Fatalf("game %s never began", gameID)
		}
	}
}

func TestMatchIsSeededAndItsGamesReplay(t *testing.T) {
	var files [2]string
	var result matchResult
	for i := range files {
		path := filepath.Join(t.TempDir(), "games.jsonl")
		result, _ = playMatch(t, "Medium", "easy", "--games=21", "--seeds-per-pit=5", "--empty-capture", "--random-seed=0", "--games-file", path,
			fmt.Sprint("--concurrency=", 1+3*i))
		files[i] = readFile(t, path)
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
			Turn         string         `json:"turn"`
			LegalMoves   []int          `json:"legalMoves"`
			EmptyCapture bool           `json:"emptyCapture"`
			TimeMs       int            `json:"timeMs"`
			GameID       string         `json:"gameId"`
			Rule         string         `json:"rule"`
			Previews     []wire.Preview `json:"previews"`
		}
		_ = json.NewDecoder(r.Body).Decode(&asked)
		p, err := game.ParsePosition(asked.Position)
		if err != nil || asked.Turn != p.Turn.String() || !slices.Equal(asked.LegalMoves, p.LegalMoves()) ||
			asked.Board["north"].Pits != [6]int(p.Row(game.North)) || asked.Board["south"].Store != p.Stores[game.South] ||
			!asked.EmptyCapture || asked.TimeMs != 30_000 ||
			asked.GameID == "" || asked.Rule != "emptyCapture" || len(asked.Previews) != len(asked.LegalMoves) {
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
		{func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "1ms", "late"},
	} {
		result, stderr := playMatch(t, serveBot(t, inGames(c.bot)), "easy", "--games=2", "--bot-time", c.time)
		if result.Losses != 2 || result.A.Forfeits != 2 || !strings.Contains(stderr, c.want) || strings.ContainsAny(stderr, "\x1b\u009b\r") {
			t.Errorf("want two games lost for %q; got %+v and %q", c.want, result, stderr)
		}
	}
}

func TestInterruptedMatchReportsItsGamesSoFar(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt")
	}
	bot, awaitStall := stallingBot(t, "1-3")
	cmd := matchCommand(t, "easy", bot, "--json", "--bot-time=1m", "--random-seed=1")
	summary := background(t, cmd)
	awaitStall()
	check(t, cmd.Process.Signal(os.Interrupt))
	var result matchResult
	check(t, json.Unmarshal([]byte(summary()), &result))
	if err := cmd.Wait(); err == nil || result.Games != 2 {
		t.Errorf("exit %v with %+v", err, result)
	}
}

func TestABotThatDiesStopsTheMatch(t *testing.T) {
	bot := httptest.NewUnstartedServer(nil)
	bot.Config.Handler = firstPitBot(func(asked wire.BotRequest, _ http.ResponseWriter, _ *http.Request) bool {
		if asked.GameID == "1-4" {
			_ = bot.Config.Close()
		}
		return false
	})
	bot.Start()
	defer bot.Close()

	cmd := matchCommand(t, bot.URL, "easy", "--json", "--bot-time=30s", "--random-seed=1")
	var result matchResult
	check(t, json.Unmarshal([]byte(wantRefusal(t, cmd, "stopped after 3 of 100 games")), &result))
	if result.Games != 3 || result.A.Forfeits != 0 || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("%v with %+v", cmd.ProcessState, result)
	}
}

func TestWhatNeverWasABotGetsNoRating(t *testing.T) {
	hangsUp := serveBot(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for player, why := range map[string]string{
		serveBot(t, http.NotFound):                        "status 404",
		serveBot(t, says("<html>")):                       "malformed",
		strings.Replace(hangsUp, "//", "//me:secret@", 1): "is it running?",
		"run:./no-such-bot":                               "could not be started",
		"run:go version":                                  "not JSON",
		"kgp:go version":                                  "exit status 0",
	} {
		cmd := matchCommand(t, "easy", player, "--bot-time=30s", "--start-time=1m")
		if output := wantRefusal(t, cmd, why); output != "" || cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%s: %v after %q", player, cmd.ProcessState, output)
		}
	}
}

func TestMatchPlaysAnyBoardFromAnyStart(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "starts.txt"), []byte("\ufeff# two pits\r\n3 3 0 | 2 2 1\r\n"), 0o600))
	for args, start := range map[string]string{
		"hard:1ms novice --pits=12 --seeds-per-pit=12 --avalanche": `^(\d+,){12}\d+/`,
		"strong random --pits=1 --seeds-per-pit=1":                 `^1,0/1,0/s$`,
		"casual skilled --pits=3 --plain-start --empty-capture":    `^4,4,4,0/4,4,4,0/s$`,
		"easy random --pits=7 --deal=random":                       `^([1-9]\d*,){7}0/([1-9]\d*,){7}0/s$`,
		"easy random --deal=fair":                                  `^(\d+,){6}0/(\d+,){6}0/s$`,
		"easy random --openings=starts.txt":                        `^3,3,0/2,2,1/s$`,
	} {
		run(t, kalahCommand(t, dir, strings.Fields("match --games=2 --games-file=games.jsonl "+args)...))
		games := readLines[wire.MatchGame](t, filepath.Join(dir, "games.jsonl"))
		if len(games) != 2 || !regexp.MustCompile(start).MatchString(games[1].Start) || games[1].Avalanche != strings.Contains(args, "avalanche") {
			t.Errorf("%s: %+v", args, games)
		}
	}
}

func TestASequentialTestStopsTheMatch(t *testing.T) {
	for players, want := range map[string]string{"medium random": "H1", "random medium": "H0"} {
		var result wire.MatchResult
		check(t, json.Unmarshal([]byte(run(t, matchCommand(t, strings.Fields(players+" --sprt=-50,50 --json --random-seed=1 --concurrency=3")...))), &result))
		if result.SPRT.Accepted != want || result.Games > 40 || result.Games%2 != 0 {
			t.Errorf("%s: %+v after %d games", players, result.SPRT, result.Games)
		}
	}
}

func TestMatchRefusesBadArguments(t *testing.T) {
	for args, why := range map[string]string{
		"expert easy":                           "not a player",
		"127.0.0.1:9000 easy":                   "http://",
		"hard:50 easy":                          "hard:50ms",
		"easy:1s easy":                          "only hard",
		"easy easy --games=0":                   "--games",
		"easy easy --seeds-per-pit=13":          "--seeds-per-pit must be from 1 to 12",
		"easy easy --pits=0":                    "--pits must be from 1 to 12",
		"easy easy --deal=fair --pits=7":        "--deal can be fair only",
		"easy easy --deal=odd":                  `"even","random","fair"`,
		"easy easy --avalanche --empty-capture": "--avalanche",
		"easy easy --sprt=20,0":                 "the smaller first",
		"easy easy --openings=starts --pits=7":  "do not go with --openings",
		"easy easy --openings=" + os.DevNull:    "holds no position",
	} {
		wantRefusal(t, matchCommand(t, strings.Fields(args)...), why)
	}
}
