package ai

import (
	"cmp"
	"log/slog"

	"kalah/ai/endgame"
	"kalah/ai/search"
	"kalah/game"
)

// The defaults take 317 MB with every rule in use: 113 MB of endgame table for
// each capture rule, 43 MB for Avalanche, and 48 MB for the two hashes.
const (
	DefaultHashMB         = 32
	DefaultEndgameSeeds   = 20
	DefaultAvalancheSeeds = 18

	MaxHashMB       = search.MaxHashMB
	MaxEndgameSeeds = endgame.MaxSeeds
)

// Config sizes an Engine.
type Config struct {
	Threads        int    // zero: one for each core
	NoHelpers      bool   // each search stays on one thread, even if others are idle
	HashMB         int    // the tuned search's transposition table; zero: DefaultHashMB
	GeneralHashMB  int    // the general search's; zero: 16 MB, or an eighth of a large HashMB
	EndgameSeeds   int    // the size to which LoadTables fills the tables
	AvalancheSeeds int    // if not zero, Avalanche's table is no larger than this
	CacheDir       string // where tables are kept between runs; empty: nowhere
	NoBook         bool
	Logger         *slog.Logger
	Observe        func(Report) // hears of every search that answers
}

// DefaultConfig returns the sizes that a server has unless it is told otherwise.
func DefaultConfig() Config {
	return Config{HashMB: DefaultHashMB, EndgameSeeds: DefaultEndgameSeeds, AvalancheSeeds: DefaultAvalancheSeeds}
}

func (c Config) hashMB() int { return cmp.Or(c.HashMB, DefaultHashMB) }

func (c Config) generalHashMB() int {
	return cmp.Or(c.GeneralHashMB, max(min(c.hashMB(), 16), c.hashMB()/8))
}

func (c Config) tableSeeds(rule game.Rule) int {
	if rule == game.Avalanche && c.AvalancheSeeds > 0 {
		return min(c.EndgameSeeds, c.AvalancheSeeds)
	}
	return c.EndgameSeeds
}

// WithMemory sizes the table and the hash for proofs under one rule, within so
// many bytes, of positions with up to so many seeds in play.
func (c Config) WithMemory(bytes int64, seedsInPlay int) Config {
	// Two more seeds double the time to build a table and nearly halve a proof, so
	// the best size is where the two take about as long: 20 at 48 seeds, 29 at 72.
	c.EndgameSeeds, c.AvalancheSeeds = min(2+3*seedsInPlay/8, 30), DefaultEndgameSeeds
	for c.EndgameSeeds > 0 && endgame.Size(c.EndgameSeeds) > bytes*3/4 {
		c.EndgameSeeds--
	}
	// A hash larger than half of the table only takes longer to clear.
	table := endgame.Size(c.EndgameSeeds)
	c.HashMB = max(int(min((bytes-table)*2/3, max(table/2, DefaultHashMB<<20))>>20), 1)
	c.GeneralHashMB = max(c.HashMB/8, 1)
	return c
}
