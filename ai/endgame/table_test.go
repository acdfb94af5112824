package endgame

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kalah/ai/packed"
	"kalah/ai/pool"
	"kalah/game"
)

// fill returns a table's gains, and what was logged while filling it.
func fill(t *testing.T, rule game.Rule, seeds int, dir string) (gains []uint8, log string) {
	t.Helper()
	table, err := New(rule, seeds)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = table.Free() })
	var logged bytes.Buffer
	options := FillOptions{Pool: pool.New(2), CacheDir: dir, Logger: slog.New(slog.NewTextHandler(&logged, nil))}
	if err := table.Fill(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	_, gains = table.Ready()
	return gains, logged.String()
}

func eachPosition(most int, visit func(own, other packed.Row)) {
	for ownSeeds := range most + 1 {
		for otherSeeds := range most - ownSeeds + 1 {
			others := rowsWith(otherSeeds)
			for _, own := range rowsWith(ownSeeds) {
				for _, other := range others {
					visit(own, other)
				}
			}
		}
	}
}

func TestIndexHasNoGapsOrCollisions(t *testing.T) {
	seen, count := make([]bool, Size(8)), int64(0)
	eachPosition(8, func(own, other packed.Row) {
		if seen[Index(own, other)] {
			t.Fatalf("%v/%v shares its index", own.Pits(), other.Pits())
		}
		seen[Index(own, other)] = true
		count++
	})
	if count != Size(8) || Size(packed.MaxSeeds) > 1<<IndexBits {
		t.Errorf("%d positions for %d indexes; %d in all", count, Size(8), Size(packed.MaxSeeds))
	}
}

// Every entry is the best of its moves, so by induction the whole table is right.
func TestEveryEntryFollowsFromItsMoves(t *testing.T) {
	seeds := 15
	if testing.Short() {
		seeds = 7
	}
	for _, rule := range packed.Rules {
		gains, _ := fill(t, rule, seeds, "")
		eachPosition(seeds, func(own, other packed.Row) {
			// Past ten seeds there are too many: only sowings of a lap or near it are new.
			if pits := own.Pits(); (own+other).Total() > 10 && slices.Max(pits[:]) < 10 {
				return
			}
			position, want := packed.Position(own, other), 0
			if position.Over() {
				want = own.Total()
			}
			for pit := 1; pit <= packed.Pits && !position.Over(); pit++ {
				if position.CanPlay(pit) {
					after := position.Play(pit, rule).After
					rest := int(gains[Index(packed.Facing(after))])
					if after.Turn != game.South {
						rest = after.InPlay() - rest
					}
					want = max(want, after.Stores[game.South]+rest)
				}
			}
			if got := int(gains[Index(own, other)]); got != want {
				t.Fatalf("%s, %s: gain %d, want %d", position, rule, got, want)
			}
		})
	}
}

func TestADamagedCacheIsRebuilt(t *testing.T) {
	dir := t.TempDir()
	want, _ := fill(t, game.Standard, 6, dir)
	fill(t, game.EmptyCapture, 6, dir)
	path := filepath.Join(dir, "standard-05.endgame")
	intact, err := os.ReadFile(path)
	otherRule, otherErr := os.ReadFile(filepath.Join(dir, "emptyCapture-05.endgame"))
	if err := errors.Join(err, otherErr); err != nil {
		t.Fatal(err)
	}
	flipped := bytes.Clone(intact)
	flipped[len(flipped)/2] ^= 1

	for name, file := range map[string][]byte{"intact": intact, "flipped": flipped, "cut": intact[:len(intact)-1], "empty": {}, "other rule": otherRule} {
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		got, log := fill(t, game.Standard, 6, dir)
		mended, _ := os.ReadFile(path)
		if !bytes.Equal(got, want) || !bytes.Equal(mended, intact) || strings.Contains(log, "rebuilding") != (name != "intact") {
			t.Errorf("%s: table right %t, file right %t, log %q", name, bytes.Equal(got, want), bytes.Equal(mended, intact), log)
		}
	}
}

func TestAnUnwritableCacheCostsOnlyTime(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	want, _ := fill(t, game.Standard, 6, "")
	if got, log := fill(t, game.Standard, 6, filepath.Join(file, "cache")); !bytes.Equal(got, want) || strings.Count(log, "cannot cache") != 1 {
		t.Errorf("table right %t, log %q", bytes.Equal(got, want), log)
	}
}

func TestAnInterruptedFillGoesOnLater(t *testing.T) {
	table, err := New(game.Standard, 7)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = table.Free() }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = table.Fill(ctx, FillOptions{Pool: pool.New(1), Progress: func(done, _ int64) {
		if done == Size(4) {
			cancel()
		}
	}})
	if seeds, _ := table.Ready(); seeds != 4 || !errors.Is(err, context.Canceled) {
		t.Fatalf("stopped at %d seeds with %v", seeds, err)
	}
	err = table.Fill(t.Context(), FillOptions{Pool: pool.New(1)})
	want, _ := fill(t, game.Standard, 7, "")
	if _, got := table.Ready(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the finished table is wrong: %v", err)
	}
}
