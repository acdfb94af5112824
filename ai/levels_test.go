package ai_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"kalah/ai"
	"kalah/game"
)

func TestEasyAndMediumRepeatTheirReleasedGames(t *testing.T) {
	engine := newEngine(t, ai.Config{HashMB: 1})
	for _, r := range readRecords(t, "released-games.tsv") {
		south, _ := game.ParseLevel(r.fields[0])
		north, _ := game.ParseLevel(r.fields[1])
		seed, _ := strconv.ParseInt(r.fields[2], 10, 64)
		played, _ := playGame(t, engine, r.position, r.rule, [2]game.Level{south, north}, seed)
		if got := strings.NewReplacer(" ", "", "[", "", "]", "").Replace(fmt.Sprint(played)); got != r.fields[3] {
			t.Errorf("%s, %s, %v: played %s", r.position, r.rule, r.fields, got)
		}
	}
}
