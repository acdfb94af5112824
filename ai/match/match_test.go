package match

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"kalah/game"
)

type playerFunc func(context.Context, Request) ([]int, error)

func (f playerFunc) Play(ctx context.Context, r Request) (Answer, error) {
	pits, err := f(ctx, r)
	return Answer{Pits: pits}, err
}

func (playerFunc) Close() {}

var firstPit = playerFunc(func(_ context.Context, r Request) ([]int, error) { return r.Position.LegalMoves()[:1], nil })

// passingTrials is at fault only in real games.
func passingTrials(bad playerFunc) playerFunc {
	return func(ctx context.Context, r Request) ([]int, error) {
		if r.Trial {
			return firstPit(ctx, r)
		}
		return bad(ctx, r)
	}
}

func newArena(games, concurrency int, players ...playerFunc) Arena {
	arena := Arena{Settings: Settings{Setup: game.UsualSetup, Games: games, Seed: 7}, Concurrency: concurrency}
	for _, player := range players {
		arena.Entrants = append(arena.Entrants, &Entrant{Name: "bot", NewPlayer: func() Player { return player }})
	}
	return arena
}

func playMatch(ctx context.Context, arena Arena) (played []Game, tally Tally, _ error) {
	err := arena.PlayMatch(ctx, func(g Game) error {
		played = append(played, g)
		tally.Add(g)
		return nil
	})
	return played, tally, err
}

func TestAPlayerTiesEveryPairWithItself(t *testing.T) {
	games, tally, err := playMatch(t.Context(), newArena(21, 3, firstPit, firstPit))
	if err != nil || tally.Records[A].Total() != 21 || tally.Pairs != (Outcomes{Draws: 10}) {
		t.Fatalf("%v, %+v; want 21 games and 10 drawn pairs", err, tally)
	}
	for pair := range slices.Chunk(games[:20], 2) {
		if pair[0].Opening != pair[1].Opening || pair[0].SideOf(A) != game.South || pair[1].SideOf(A) != game.North {
			t.Errorf("games %d and %d are not one opening from both sides", pair[0].Number, pair[1].Number)
		}
	}
	for _, g := range games {
		if !g.Final.Over() || g.Clocks[game.South].Moves+g.Clocks[game.North].Moves != len(g.Moves) {
			t.Errorf("game %d does not add up: %+v", g.Number, g)
		}
	}
}

func TestGamesRunSideBySideAndAreCountedInOrder(t *testing.T) {
	var thirdBegins sync.Once
	third := make(chan struct{})
	slowAtFirst := func(ctx context.Context, r Request) ([]int, error) {
		switch r.GameID {
		case "7-1":
			<-third
		case "7-3":
			thirdBegins.Do(func() { close(third) })
		}
		return firstPit(ctx, r)
	}
	games, _, err := playMatch(t.Context(), newArena(4, 2, slowAtFirst, firstPit))
	if err != nil || len(games) != 4 || !slices.IsSortedFunc(games, func(a, b Game) int { return a.Number - b.Number }) {
		t.Errorf("%v, %+v", err, games)
	}
}

func TestABadAnswerLosesTheGame(t *testing.T) {
	for reason, bad := range map[string]playerFunc{
		"illegal move: pit 7": func(context.Context, Request) ([]int, error) { return []int{7}, nil },
		"no move":             func(context.Context, Request) ([]int, error) { return nil, nil },
		"dozed off":           passingTrials(func(context.Context, Request) ([]int, error) { return nil, ForfeitError("dozed off") }),
		"after its turn": func(_ context.Context, r Request) (pits []int, _ error) {
			for p := r.Position; !p.Over(); p.Sow(pits[len(pits)-1], r.Rule) {
				pits = append(pits, p.LegalMoves()[0])
			}
			return pits, nil
		},
	} {
		for entrant, players := range [][]playerFunc{{bad, firstPit}, {firstPit, bad}} {
			games, tally, err := playMatch(t.Context(), newArena(2, 2, players...))
			if record := tally.Records[entrant]; err != nil || record.MeanMargin() != -48 || record.Forfeits != 2 {
				t.Fatalf("%s, entrant %d: %v, %+v", reason, entrant, err, record)
			}
			if !strings.Contains(games[0].Forfeit.Error(), reason) {
				t.Errorf("reason %q, want %q", games[0].Forfeit, reason)
			}
		}
	}
}

func TestADeadPlayerEndsAMatchButNotARoundRobin(t *testing.T) {
	var dead atomic.Bool
	mortal := func(ctx context.Context, r Request) ([]int, error) {
		if dead.Store(dead.Load() || r.GameID == "7-4"); dead.Load() {
			return nil, ForfeitError("gave no answer")
		}
		return firstPit(ctx, r)
	}
	arena := newArena(10, 1, mortal, firstPit)
	games, tally, err := playMatch(t.Context(), arena)
	if err == nil || !strings.Contains(err.Error(), "has died") || len(games) != 3 || tally.Records[A].Forfeits != 0 {
		t.Errorf("%v after %d games, %+v", err, len(games), tally.Records[A])
	}

	forfeits := 0
	err = arena.PlayAll(t.Context(), arena.Settings.Schedule(2), func(g Game) error {
		if g.Forfeited(g.SideOf(A)) {
			forfeits++
		}
		return nil
	})
	if err != nil || forfeits != 10 {
		t.Errorf("%v after %d forfeits", err, forfeits)
	}
}

func TestAnInterruptedMatchKeepsTheGamesThatEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	player := func(ctx context.Context, r Request) ([]int, error) {
		switch r.GameID {
		case "7-5":
			cancel()
			fallthrough
		case "7-1":
			<-ctx.Done()
			return nil, ForfeitError("late")
		}
		return firstPit(ctx, r)
	}
	games, tally, err := playMatch(ctx, newArena(100, 2, player, firstPit))
	if !errors.Is(err, context.Canceled) || len(games) != 3 || tally.Pairs.Total() != 1 {
		t.Errorf("%v after %d games and %d pairs; want games 2 to 4, of which 3 and 4 are a pair", err, len(games), tally.Pairs.Total())
	}
}

func TestEveryonePlaysEveryoneFromBothSides(t *testing.T) {
	for entrants := 2; entrants <= 9; entrants++ {
		settings := Settings{Setup: game.UsualSetup, Games: 2}
		games, met := slices.Collect(settings.Schedule(entrants)), map[[2]int]bool{}
		for round := range slices.Chunk(games, entrants/2) {
			busy := map[int]bool{}
			for _, g := range round {
				met[g.Entrants], busy[g.Entrants[0]], busy[g.Entrants[1]] = true, true, true
			}
			if len(busy) != 2*len(round) {
				t.Errorf("of %d entrants, one plays twice in the round of game %d", entrants, round[0].Number)
			}
		}
		if want := entrants * (entrants - 1); len(games) != want || len(met) != want || settings.Total(entrants) != want {
			t.Errorf("%d entrants have %d games, %d of them different", entrants, len(games), len(met))
		}
	}
}
