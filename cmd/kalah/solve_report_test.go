package main

import (
	"strings"
	"testing"
	"time"

	"kalah/game"
)

func TestALongProofShowsItsBoundsAndSuggestsMemoryOnce(t *testing.T) {
	progress := solveProgress{suggestMemory: true}
	for _, step := range []struct {
		seconds     int
		least, most int
		want        string
	}{
		{1, -72, 72, ""},
		{11, 2, 72, "This is a long proof. More memory makes it faster: try --memory 8GB, or whatever you can spare.\nAfter 11s the score is proven to be between +2 and +72.\n"},
		{12, 2, 72, ""},
		{90, 2, 6, "After 1m30s the score is proven to be between +2 and +6.\n"},
	} {
		if got := progress.notes(game.Analysis{Elapsed: time.Duration(step.seconds) * time.Second, Least: step.least, Most: step.most}); got != step.want {
			t.Errorf("%+v: got %q", step, got)
		}
	}
}

func TestTheDrawingShowsNorthsPitsFromTheRight(t *testing.T) {
	drawing := drawPosition(game.NewPosition([]int{1, 2, 3}, []int{4, 5, 6}, game.North))
	for _, want := range []string{"north (to move)", "( 6) ( 5) ( 4)", "( 1) ( 2) ( 3)"} {
		if !strings.Contains(drawing, want) {
			t.Errorf("%q is missing from%s", want, drawing)
		}
	}
}
