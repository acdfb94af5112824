package blackbox

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"kalah/cmd/kalah/kalahtest"
)

const botsPage = "docs/bots.md"

var playedOut = regexp.MustCompile(`^winner: (south|north|draw) \(played\)\s*$`)

func shellBot(t *testing.T, dir string) string {
	kalahtest.Need(t, "curl")
	kalahtest.Need(t, "jq")
	saveExample(t, botsPage, "bot.sh", dir)
	return kalahtest.Need(t, "sh")
}

func TestShellBotPlaysTheComputer(t *testing.T) {
	dir := t.TempDir()
	if output := run(t, command(t, dir, shellBot(t, dir), "bot.sh", kalahtest.Start(t).URL)); !playedOut.MatchString(output) {
		t.Errorf("the bot said %q", output)
	}
}

// unreliable forwards to a server, but loses the answer to the second move
// after it has been played, and refuses the fourth with a 503.
func unreliable(t *testing.T, serverURL string) string {
	target, err := url.Parse(serverURL)
	check(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	var moves atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var move int32
		if strings.HasSuffix(r.URL.Path, "/moves") {
			move = moves.Add(1)
		}
		switch move {
		case 2:
			forward.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		case 4:
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
		if !t.Failed() && moves.Load() <= 4 {
			t.Error("the game ended before both faults")
		}
	})
	return proxy.URL
}

func TestTwoBotsPlayARemoteGameOnTheClockThroughFaults(t *testing.T) {
	dir, python := t.TempDir(), kalahtest.Need(t, "python3")
	sh, server := shellBot(t, dir), kalahtest.Start(t)
	saveExample(t, botsPage, "join.py", dir)

	hostSays := background(t, command(t, dir, sh, "bot.sh", unreliable(t, server.URL), "remote"))
	id, invite, _ := strings.Cut(hostSays(), " ")
	guestSaid := run(t, command(t, dir, python, "join.py", unreliable(t, server.URL), id, invite))

	g, err := connect(t, server.URL).Game(id)
	check(t, err)
	want := fmt.Sprintf("winner: %s (played)", g.Result.Winner)
	if hostSaid := hostSays(); hostSaid != want || strings.TrimSpace(guestSaid) != want || g.MoveTimeMs == 0 {
		t.Errorf("the host said %q and the guest %q of %+v", hostSaid, guestSaid, g)
	}
}

func TestEndpointBotPlaysAMatch(t *testing.T) {
	dir, python := t.TempDir(), kalahtest.Need(t, "python3")
	saveExample(t, botsPage, "endpoint.py", dir)
	botURL := background(t, command(t, dir, python, "endpoint.py", "0"))()

	result, stderr := playMatch(t, botURL, "easy", "--games=4", "--bot-time=30s")
	if result.Games != 4 || result.A.Forfeits != 0 {
		t.Errorf("%+v\n%s", result, stderr)
	}
}

// runExample runs a page's shell example in a folder that holds the manual's bots,
// after making replacements in it. The bots get all the time that a busy machine needs.
func runExample(t *testing.T, page, name, dir string, replacements ...string) string {
	t.Helper()
	kalahtest.Need(t, "python3")
	saveExample(t, botsPage, "bot.py", dir)
	saveExample(t, botsPage, "search.py", dir)
	script := strings.NewReplacer(replacements...).Replace(saveExample(t, page, name, dir))
	flags := "--cache-dir=cache " + strings.Join(kalahtest.SmallEngine, " ")
	prelude := `kalah() { case $1 in review) ;; *) set -- "$@" --bot-time=30s --start-time=1m ;; esac; "$0" "$@" ` + flags + "; }\n"
	return run(t, command(t, dir, kalahtest.Need(t, "sh"), "-ec", prelude+script, kalahtest.Binary(t)))
}

func wantAll(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in:\n%.3000s", want, output)
		}
	}
}

func TestShortBotIsMeasuredAndReviewed(t *testing.T) {
	output := runExample(t, botsPage, "measure.sh", t.TempDir(), "--games 6", "--games 2 --seeds-per-pit 2 --random-seed 1")
	wantAll(t, output, "A's games", "run:python3 bot.py: 2 games\n", "seeds lost a move", "was better", "http://127.0.0.1:8080/#/analysis?position=")
}

func TestSearchingBotBeatsTheShortOne(t *testing.T) {
	output := runExample(t, botsPage, "compare.sh", t.TempDir())
	if wantAll(t, output, "H1 accepted"); strings.Contains(output, "forfeits") {
		t.Error(output)
	}
}

func TestSearchingBotHasTheServersRules(t *testing.T) {
	dir, python := t.TempDir(), kalahtest.Need(t, "python3")
	saveExample(t, botsPage, "search.py", dir)
	saveExample(t, botsPage, "check.py", dir)
	wantAll(t, run(t, command(t, dir, python, "check.py", kalahtest.Start(t).URL)), "The rules agree.")
}
