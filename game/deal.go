package game

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Deal is how the seeds lie at the start. Its numbers are stored: never reorder them.
type Deal uint8

const (
	// EvenDeal puts the same number in every pit.
	EvenDeal Deal = iota
	// RandomDeal gives both sides the same uneven row, with no pit empty.
	RandomDeal
	// FairDeal is uneven, and proven to be a draw with best play.
	FairDeal
)

// Deals lists every kind of deal.
var Deals = [...]Deal{EvenDeal, RandomDeal, FairDeal}

func (d Deal) String() string { return [...]string{"even", "random", "fair"}[d] }

// Setup is a board, a rule and a kind of deal.
type Setup struct {
	Pits, SeedsPerPit int
	Rule              Rule
	Deal              Deal
}

// UsualSetup is the game that is played unless another is asked for.
var UsualSetup = Setup{Pits: UsualPits, SeedsPerPit: 4}

// SetupError says which setting has no such value, and which values it has.
type SetupError struct {
	Setting string // pits, seedsPerPit or deal
	Fault   string // reads on from the setting's name
}

func (e *SetupError) Error() string { return e.Setting + " " + e.Fault }

// Check returns a *SetupError if there is no such game.
func (s Setup) Check() error {
	switch {
	case s.Pits < 1 || s.Pits > MaxPits:
		return &SetupError{"pits", fmt.Sprintf("must be from 1 to %d, not %d", MaxPits, s.Pits)}
	case s.SeedsPerPit < 1 || s.SeedsPerPit > MaxSeedsPerPit:
		return &SetupError{"seedsPerPit", fmt.Sprintf("must be from 1 to %d, not %d", MaxSeedsPerPit, s.SeedsPerPit)}
	case s.Deal == RandomDeal && min(s.Pits, s.SeedsPerPit) < 2:
		return &SetupError{"deal", "can be random only with at least 2 pits and 2 seeds a pit; here it must be even"}
	case s.Deal == FairDeal && !s.HasFairDeals():
		return &SetupError{"deal", "can be fair only with 6 pits, 3 to 5 seeds a pit and a capture rule; here choose even or random"}
	}
	return nil
}

// HasFairDeals reports whether fair deals exist for the board and the rule.
func (s Setup) HasFairDeals() bool {
	return s.Pits == UsualPits && s.SeedsPerPit >= 3 && s.SeedsPerPit <= 5 && s.Rule != Avalanche
}

// Start deals a setup that Check has passed. The same seed gives the same deal,
// as the side that moves first sees it.
func (s Setup) Start(seed int64, first Side) Position {
	const stream = 0xdea1 // keeps the deal independent of other uses of the seed
	random, p := rand.New(rand.NewPCG(uint64(seed), stream)), Start(s.Pits, s.SeedsPerPit, first)
	switch s.Deal {
	case EvenDeal:
	case RandomDeal:
		row := s.unevenRow(random)
		p = NewPosition(row, row, first)
	case FairDeal:
		deals := s.FairDeals()
		deal := mustParse(deals[random.IntN(len(deals))])
		p.Rows[first], p.Rows[first.Other()] = deal.Rows[South], deal.Rows[North]
	}
	return p
}

// unevenRow puts a seed in every pit, and drops each of the others anywhere.
func (s Setup) unevenRow(random *rand.Rand) []int {
	for {
		row := slices.Repeat([]int{1}, s.Pits)
		for range s.Pits * (s.SeedsPerPit - 1) {
			row[random.IntN(s.Pits)]++
		}
		if slices.Max(row) > s.SeedsPerPit {
			return row
		}
	}
}

//go:embed fair
var fairFiles embed.FS

// FairFile names the file that lists the fair deals of the board and the rule:
// one position a line, with south to move.
func (s Setup) FairFile() string { return fmt.Sprintf("%dx%d-%s.txt", s.Pits, s.SeedsPerPit, s.Rule) }

// FairDeals returns the text of each fair deal of the board and the rule.
func (s Setup) FairDeals() []string {
	text, _ := fairFiles.ReadFile("fair/" + s.FairFile()) // there is none without HasFairDeals
	return strings.Fields(string(text))
}

func mustParse(text string) Position {
	p, err := ParsePosition(text)
	if err != nil {
		panic(fmt.Sprintf("the embedded position %q is damaged: %v", text, err))
	}
	return p
}
