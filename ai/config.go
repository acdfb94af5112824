package ai

import (
	"cmp"
	"log/slog"

	"kalah/ai/endgame"
	"kalah/ai/search"
	"kalah/game"
)

// The defaults, and the largest sizes that can be asked for.
const (
	DefaultHashMB       = 16
	DefaultEndgameSeeds = 21

	MaxHashMB       = search.MaxHashMB
	MaxEndgameSeeds = endgame.MaxSeeds
)

// Config sizes an Engine.
type Config struct {
	Threads       int         // zero: one for each core
	NoHelpers     bool        // each search stays on one thread, even if others are idle
	HashMB        int         // the tuned search's transposition table; zero: DefaultHashMB
	GeneralHashMB int         // the general search's; zero: 8 MB, or an eighth of a large HashMB
	EndgameSeeds  int         // the size to which LoadTables fills the tables
	SmallerTables SeedsByRule // a rule that has a size here gets no larger table
	CacheDir      string      // where tables are kept between runs; empty: nowhere
	NoBook        bool
	Logger        *slog.Logger
	Observe       func(Report) // hears of every search that answers
}

// SeedsByRule holds a size of endgame table for each rule.
type SeedsByRule [len(game.Rules)]int

// DefaultConfig returns the sizes that a server has unless it is told otherwise. They
// take 330 MB with every rule in use, most of it for the rules with the hardest proofs.
func DefaultConfig() Config {
	return Config{
		HashMB: DefaultHashMB, EndgameSeeds: DefaultEndgameSeeds,
		SmallerTables: SeedsByRule{game.EmptyCapture: 20, game.Avalanche: 16},
	}
}

// OneRuleConfig returns the default sizes for proofs under a single rule, which take
// up to 210 MB. Avalanche's table stays smaller, because it is slow to build.
func OneRuleConfig() Config {
	return Config{HashMB: 2 * DefaultHashMB, EndgameSeeds: DefaultEndgameSeeds, SmallerTables: SeedsByRule{game.Avalanche: 18}}
}

func (c Config) hashMB() int { return cmp.Or(c.HashMB, DefaultHashMB) }

func (c Config) generalHashMB() int {
	return cmp.Or(c.GeneralHashMB, max(min(c.hashMB(), 8), c.hashMB()/8))
}

func (c Config) tableSeeds(rule game.Rule) int {
	return min(c.EndgameSeeds, cmp.Or(c.SmallerTables[rule], c.EndgameSeeds))
}

// WithMemory sizes the table and the hash for proofs under one rule, within so
// many bytes, of positions with up to so many seeds in play.
func (c Config) WithMemory(bytes int64, seedsInPlay int) Config {
	// Two more seeds double the time to build a table and nearly halve a proof, so
	// the best size is where the two take about as long: 20 at 48 seeds, 29 at 72.
	c.EndgameSeeds, c.SmallerTables = min(2+3*seedsInPlay/8, 30), SeedsByRule{game.Avalanche: 20}
	for c.EndgameSeeds > 0 && endgame.Size(c.EndgameSeeds) > bytes*3/4 {
		c.EndgameSeeds--
	}
	// A hash larger than half of the table only takes longer to clear.
	table := endgame.Size(c.EndgameSeeds)
	c.HashMB = max(int(min((bytes-table)*2/3, max(table/2, DefaultHashMB<<20))>>20), 1)
	c.GeneralHashMB = max(c.HashMB/8, 1)
	return c
}
