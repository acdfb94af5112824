package search

import (
	"math/rand/v2"
	"testing"

	"kalah/ai/endgame"
	"kalah/game"
)

func smallTransTable(t *testing.T, megabytes int) *TransTable {
	hash, err := NewTransTable(megabytes)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = hash.Free() })
	return hash
}

func TestALookupFindsItsOwnEntryOrNothing(t *testing.T) {
	hash, random := smallTransTable(t, 1), rand.New(rand.NewPCG(1, 2))
	type key struct {
		index uint64
		rule  game.Rule
		kind  entryKind
	}
	stored, index, found := map[key]int{}, uint64(0), 0
	for range 200_000 {
		// Keys one bit apart are the likeliest to be confused.
		index ^= 1 << random.IntN(endgame.IndexBits)
		k := key{index, game.Rules[random.IntN(len(game.Rules))], entryKind(random.IntN(2))}
		stored[k] = 1 + random.IntN(1<<payloadBits-1)
		hash.locate(k.index, k.rule).store(k.kind, stored[k], random.IntN(300), random.Uint64())
	}
	for k := range stored {
		for _, near := range []key{k, {k.index, k.rule ^ 1, k.kind}, {k.index, k.rule ^ 2, k.kind}, {k.index, k.rule, k.kind ^ 1}, {k.index ^ 1<<(endgame.IndexBits-1), k.rule, k.kind}} {
			if e := hash.locate(near.index, near.rule).find(near.kind); e != 0 {
				if found++; e.payload() != stored[near] {
					t.Fatalf("%+v found %d, not %d", near, e.payload(), stored[near])
				}
			}
		}
	}
	if found < len(stored)/2 {
		t.Errorf("only %d of %d entries were found", found, len(stored))
	}
}

func TestTheKeysOfABucketDifferInTheirStoredBits(t *testing.T) {
	keysPerBucket := 1 << keyBits / len(smallTransTable(t, 1).buckets)
	if stored := 64 - tagShift - 1; keysPerBucket > 1<<stored {
		t.Errorf("%d keys share a bucket, and %d bits tell them apart", keysPerBucket, stored)
	}
}
