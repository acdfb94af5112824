package blackbox

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kalah/handlers/wire"
)

func TestReviewNamesTheWorstMove(t *testing.T) {
	// Under the standard rule, pit 6 ends this game at -1 and pit 1 at -5. Under empty capture they tie.
	const start = "1,0,0,0,0,2,0/0,3,0,0,0,1,0/s"
	dir := t.TempDir()
	line := `{"south": "Ada\u001b", "start": "` + start + `", "history": [{"side": "south", "pit": 1}]}`
	check(t, os.WriteFile(filepath.Join(dir, "games"), []byte(line), 0o600))

	output := run(t, kalahCommand(t, dir, "review", "games"))
	wantAll(t, output, `Ada\x1b: 1 game`, "opening", "4.00", "Game 1, move 1: pit 1 lost 4 seeds; pit 6 was better (-1 instead of -5)")
	if shown, _ := followLinks(t, output); !slices.Equal(shown, []string{start}) {
		t.Errorf("the links show %v", shown)
	}
	if output := run(t, kalahCommand(t, dir, "review", "games", "--empty-capture")); strings.Contains(output, "was better") {
		t.Errorf("under empty capture:\n%s", output)
	}
}

func TestReviewedLossesExplainEachResult(t *testing.T) {
	dir := t.TempDir()
	run(t, kalahCommand(t, dir, strings.Fields("match random easy --pits=4 --seeds-per-pit=2 --avalanche --games=4 --games-file=games")...))
	games := readLines[wire.MatchGame](t, filepath.Join(dir, "games"))
	reviews := json.NewDecoder(strings.NewReader(run(t, kalahCommand(t, dir, "review", "games", "--json"))))
	for _, g := range games {
		var review wire.GameReview
		check(t, reviews.Decode(&review))
		forA := map[bool]int{true: 1, false: -1}
		margin := forA[review.Moves[0].Side == g.SideOfA] * review.Moves[0].BestScore
		for _, move := range review.Moves {
			margin -= forA[move.Side == g.SideOfA] * move.Loss
		}
		if review.Game != g.Game || len(review.Moves) != len(g.History) || margin != g.Margin {
			t.Errorf("%+v is reviewed as %+v", g, review)
		}
	}

	wantRefusal(t, kalahCommand(t, dir, "review", "games", "--empty-capture"), "played under the avalanche rule")
	wantRefusal(t, kalahCommand(t, dir, "review", "games", "--player=hard"), `its players are ["easy" "random"]`)
	check(t, os.WriteFile(filepath.Join(dir, "games"), []byte(readFile(t, filepath.Join(dir, "games"))+"{}\n"), 0o600))
	wantRefusal(t, kalahCommand(t, dir, "review", "games"), "line 5: it is not a game")
}
