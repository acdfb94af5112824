package blackbox

import (
	"encoding/csv"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"kalah/game"
	"kalah/handlers/wire"
)

func readStandings(t *testing.T, dir string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(readFile(t, filepath.Join(dir, "standings.csv")))).ReadAll()
	check(t, err)
	return rows
}

// followLinks returns the position that each link to the analysis board shows, and its last.
func followLinks(t *testing.T, text string) (shown, last []string) {
	t.Helper()
	for _, link := range regexp.MustCompile(`/#/analysis\?([^"\s]+)`).FindAllStringSubmatch(text, -1) {
		query, err := url.ParseQuery(html.UnescapeString(link[1]))
		check(t, err)
		p, err := game.ParsePosition(query.Get("position"))
		check(t, err)
		rule := game.RuleFor(query.Get("rule") == "emptyCapture", query.Get("rule") == "avalanche")
		for i, pit := range append(strings.FieldsFunc(query.Get("moves"), func(r rune) bool { return r == ',' }), "") {
			if query.Get("at") == fmt.Sprint(i) {
				shown = append(shown, p.String())
			}
			if number := 0; pit != "" {
				_, _ = fmt.Sscan(pit, &number)
				p.Sow(number, rule)
			}
		}
		last = append(last, p.String())
	}
	return shown, last
}

func TestTournamentOfTheManual(t *testing.T) {
	dir := t.TempDir()
	saveExample(t, "docs/tournaments.md", "players.txt", dir)
	wantAll(t, runExample(t, "docs/tournaments.md", "tournament.sh", dir), "12 games of 4 players: 8 pits", "Ada", "Grace")
	for _, g := range readLines[wire.MatchGame](t, filepath.Join(dir, "results", "games.jsonl")) {
		if g.Forfeit != "" {
			t.Errorf("%+v", g)
		}
	}
}

func TestTournamentReportsAgreeAndKeepNamesAsText(t *testing.T) {
	dir := t.TempDir()
	output := run(t, kalahCommand(t, dir, "tournament", "--out=out", "--games=2", "--empty-capture", "--bot-time=30s", "--server=kalah.test:81/",
		"=1+1=medium", "<script>\x1b[2J=easy", "random", "random", "babbler="+serveBot(t, inGames(says("<b>hello"))), "absent=run:./no-such-bot"))
	out := filepath.Join(dir, "out")
	games, rows, page := readLines[wire.MatchGame](t, filepath.Join(out, "games.jsonl")), readStandings(t, out), readFile(t, filepath.Join(out, "index.html"))

	if len(games) != 20 || len(rows) != 6 || !strings.HasPrefix(strings.Join(rows[0], ","), "\ufeffrank,name,games,wins,draws,losses,forfeits,points,elo,") {
		t.Fatalf("%d games, and the standings %v", len(games), rows)
	}
	points, ends := map[string]float64{}, []string{}
	for _, g := range games {
		share := map[string]float64{"south": 1, "draw": 0.5}[g.Winner]
		points[wire.CellText(g.South)] += share
		points[wire.CellText(g.North)] += 1 - share
		ends = append(ends, g.Position)
	}
	for _, row := range rows[1:] {
		if row[2] != "8" || row[7] != fmt.Sprint(points[row[1]]) || strings.HasPrefix(row[1], "=") {
			t.Errorf("the row %v, where the games give %v", row, points)
		}
	}
	if last := strings.Join(rows[5][:8], ","); last != "5,babbler,8,0,0,8,8,0" {
		t.Errorf("the last row is %s", last)
	}

	wantAll(t, output, "random (2)", "absent")
	wantAll(t, page, "&lt;script&gt;", "&lt;b&gt;hello", "could not be started", `href="http://kalah.test:81/#/analysis?`)
	if strings.Contains(page, "<script") || strings.Contains(page, "ZgotmplZ") || strings.Contains(output+page, "\x1b") {
		t.Errorf("a name did not stay text:\n%s", output)
	}
	_, linked := followLinks(t, page)
	for _, end := range ends {
		if !slices.Contains(linked, end) {
			t.Errorf("no link leads to %s", end)
		}
	}
}

func TestTournamentResumesWithTheSameGames(t *testing.T) {
	signals := []os.Signal{os.Kill, os.Interrupt}
	if runtime.GOOS == "windows" {
		signals = signals[:1]
	}
	for _, signal := range signals {
		dir := t.TempDir()
		bot, awaitStall := stallingBot(t, "1-8")
		args := []string{"tournament", "--out=out", "--games=4", "--bot-time=1m", "easy", "random", "bot=" + bot}
		first := kalahCommand(t, dir, append(args, "--random-seed=1")...)
		check(t, first.Start())
		awaitStall()
		wantRefusal(t, kalahCommand(t, dir, args...), "another tournament is running")
		check(t, first.Process.Signal(signal))
		path := filepath.Join(dir, "out", "games.jsonl")
		if err := first.Wait(); err == nil || len(readLines[wire.MatchGame](t, path)) != 7 {
			t.Fatalf("after %v: %v\n%s", signal, err, first.Stderr)
		}
		check(t, os.WriteFile(path, []byte(readFile(t, path)+`{"game":8,"sou`), 0o600))

		run(t, kalahCommand(t, dir, args...))
		run(t, kalahCommand(t, dir, args...))
		run(t, kalahCommand(t, dir, append(args, "--random-seed=1", "--out=whole")...))
		for _, name := range []string{"games.jsonl", "standings.csv"} {
			if resumed, whole := readFile(t, filepath.Join(dir, "out", name)), readFile(t, filepath.Join(dir, "whole", name)); resumed != whole {
				t.Errorf("after %v, %s is\n%s\nand not\n%s", signal, name, resumed, whole)
			}
		}
	}
}

func TestAMendedEntrantJoinsItsTournament(t *testing.T) {
	dir := t.TempDir()
	args := []string{"tournament", "--out=.", "--games=2", "easy", "random"}
	run(t, kalahCommand(t, dir, append(args, "late="+serveBot(t, http.NotFound))...))
	before := readFile(t, filepath.Join(dir, "games.jsonl"))
	run(t, kalahCommand(t, dir, append(args, "late=novice")...))
	if after := readFile(t, filepath.Join(dir, "games.jsonl")); strings.Count(before, "\n") != 2 || strings.Count(after, "\n") != 6 || !strings.HasPrefix(after, before) {
		t.Errorf("first\n%s\nthen\n%s", before, after)
	}
}

func TestTournamentRefusesAnothersFolder(t *testing.T) {
	dir := t.TempDir()
	tournament := func(args string) []string { return strings.Fields("tournament --out=out --games=2 " + args) }
	run(t, kalahCommand(t, dir, tournament("a=easy random --random-seed=1")...))
	path := filepath.Join(dir, "out", "games.jsonl")
	games := readFile(t, path)
	check(t, os.WriteFile(filepath.Join(dir, "index.html"), nil, 0o600))

	for args, why := range map[string]string{
		"a=easy random medium":           "its players",
		"a=medium random":                "there, a is easy",
		"a=easy random --pits=5":         "its board",
		"a=easy random --random-seed=2":  "random seed",
		"a=easy random --games=4":        "it has --games 2",
		"a=easy random --plain-start":    "its openings",
		"a=easy random --bot-time=2s":    "--bot-time 1000ms",
		"a=easy random --out=.":          "would be overwritten",
		"a=easy a=random":                "two players are named a",
		"easy":                           "at least two",
		"easy run:./none --out=new":      "fewer than two",
		"easy easy easy --games=100000":  "at most 100000",
		"easy random --server=ftp://a.b": "address of a server",
	} {
		wantRefusal(t, kalahCommand(t, dir, tournament(args)...), why)
	}
	if readFile(t, path) != games {
		t.Error("a refused run has changed the games")
	}
	check(t, os.WriteFile(path, []byte(games+games), 0o600))
	wantRefusal(t, kalahCommand(t, dir, tournament("a=easy random")...), "there twice")
}
