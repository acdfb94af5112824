package endgame

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kalah/ai/packed"
	"kalah/ai/pool"
	"kalah/game"
)

// fill returns a table, and what was logged while filling it.
func fill(t *testing.T, rule game.Rule, seeds int, dir string) (_ *Table, log string) {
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
	return table, logged.String()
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

func TestIndexHasNoCollisionsAndOnlyPadsItsSlabs(t *testing.T) {
	seen, count := make([]bool, 2*Size(8)), int64(0)
	eachPosition(8, func(own, other packed.Row) {
		if seen[Index(own, other)] {
			t.Fatalf("%v/%v shares its index", own.Pits(), other.Pits())
		}
		seen[Index(own, other)] = true
		count++
	})
	if count != int64(binomial(8+2*packed.Pits, 8)) || Index(packed.MaxSeeds, 0) >= 1<<IndexBits {
		t.Errorf("%d positions for %d indexes; %d in all", count, 2*Size(8), Index(packed.MaxSeeds, 0))
	}
}

// Every entry is the best of its moves, so by induction the whole table is right.
func TestEveryEntryFollowsFromItsMoves(t *testing.T) {
	seeds := 16
	if testing.Short() {
		seeds = 7
	}
	for _, rule := range game.Rules {
		seeds := seeds
		if rule == game.Avalanche {
			seeds = min(seeds, 13)
		}
		table, _ := fill(t, rule, seeds, "")
		gain := func(own, other packed.Row) int { return table.Gain(own, other, Index(own, other)) }
		random, escapes := rand.New(rand.NewPCG(1, 2)), 0
		eachPosition(seeds, func(own, other packed.Row) {
			// Past nine seeds there are too many to check them all.
			if (own+other).Total() > 9 && random.Uint32()%64 > 0 {
				return
			}
			if table.codes.at(Index(own, other)) == table.codes.escape {
				escapes++
			}
			position := packed.Position(own, other)
			want := position.Stores[game.South]
			for pit := 1; pit <= packed.Pits && !position.Over(); pit++ {
				if position.CanPlay(pit) {
					after := position.Play(pit, rule).After
					rest := gain(packed.Facing(after))
					if after.Turn != game.South {
						rest = after.InPlay() - rest
					}
					want = max(want, after.Stores[game.South]+rest)
				}
			}
			if got := gain(own, other); got != want {
				t.Fatalf("%s, %s: gain %d, want %d", position, rule, got, want)
			}
		})
		if escapes == 0 && rule != game.Avalanche && !testing.Short() {
			t.Errorf("%s: no position had the escape code", rule)
		}
	}
}

func TestALargeTableHoldsTheSameGainsInWiderCodes(t *testing.T) {
	const seeds = 9
	narrow, _ := fill(t, game.Standard, seeds, "")
	wide, err := New(game.Standard, 22)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = wide.Free() }()
	wide.target = seeds
	if err := wide.Fill(t.Context(), FillOptions{Pool: pool.New(2)}); err != nil || wide.codes.bits == narrow.codes.bits {
		t.Fatalf("codes of %d bits: %v", wide.codes.bits, err)
	}
	eachPosition(seeds, func(own, other packed.Row) {
		if index := Index(own, other); wide.Gain(own, other, index) != narrow.Gain(own, other, index) {
			t.Fatalf("the gains of %s differ", packed.Position(own, other))
		}
	})
}

func TestADamagedCacheIsRebuilt(t *testing.T) {
	dir := t.TempDir()
	want, _ := fill(t, game.Standard, 6, dir)
	fill(t, game.EmptyCapture, 6, dir)
	path := filepath.Join(dir, "6pits-standard-4bit-05.endgame")
	intact, err := os.ReadFile(path)
	otherRule, otherErr := os.ReadFile(filepath.Join(dir, "6pits-emptyCapture-4bit-05.endgame"))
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
		if !bytes.Equal(got.codes.bytes, want.codes.bytes) || !bytes.Equal(mended, intact) || strings.Contains(log, "rebuilding") != (name != "intact") {
			t.Errorf("%s: table right %t, file right %t, log %q", name, bytes.Equal(got.codes.bytes, want.codes.bytes), bytes.Equal(mended, intact), log)
		}
	}
}

func TestAnUnwritableCacheCostsOnlyTime(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	want, _ := fill(t, game.Standard, 6, "")
	if got, log := fill(t, game.Standard, 6, filepath.Join(file, "cache")); !bytes.Equal(got.codes.bytes, want.codes.bytes) || strings.Count(log, "cannot cache") != 1 {
		t.Errorf("table right %t, log %q", bytes.Equal(got.codes.bytes, want.codes.bytes), log)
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
	if seeds := table.Ready(); seeds != 4 || !errors.Is(err, context.Canceled) {
		t.Fatalf("stopped at %d seeds with %v", seeds, err)
	}
	err = table.Fill(t.Context(), FillOptions{Pool: pool.New(1)})
	want, _ := fill(t, game.Standard, 7, "")
	if got := table; err != nil || !bytes.Equal(got.codes.bytes, want.codes.bytes) {
		t.Errorf("the finished table is wrong: %v", err)
	}
}
