package main

import "kalah/ai"

// engineFlags are shared by every command that searches.
type engineFlags struct {
	Threads      int    `env:"KALAH_THREADS" placeholder:"N" help:"Search threads (default: one for each core)."`
	HashMB       *int   `env:"KALAH_HASH_MB" name:"hash-mb" placeholder:"N" help:"Memory for the search's hash, in MB (default: ${hashMB}, and more for solve)."`
	EndgameSeeds *int   `env:"KALAH_ENDGAME_SEEDS" placeholder:"N" help:"Tabulate every position with up to this many seeds in play, at most ${maxTableSeeds} (default: ${endgameSeeds}, and fewer under the other rules)."`
	CacheDir     string `env:"KALAH_CACHE_DIR" default:"${cacheDir}" type:"path" help:"Folder for endgame tables, which are safe to delete."`
	NoBook       bool   `env:"KALAH_NO_BOOK" help:"Do not use the opening book."`
}

func (f engineFlags) config() ai.Config { return f.applyTo(ai.DefaultConfig()) }

func (f engineFlags) hasDefaultSizes() bool { return f.HashMB == nil && f.EndgameSeeds == nil }

// applyTo keeps the sizes that no flag sets.
func (f engineFlags) applyTo(config ai.Config) ai.Config {
	config.Threads, config.CacheDir, config.NoBook = f.Threads, f.CacheDir, f.NoBook
	if f.HashMB != nil {
		config.HashMB = *f.HashMB
	}
	if f.EndgameSeeds != nil {
		config.EndgameSeeds, config.SmallerTables = *f.EndgameSeeds, ai.SeedsByRule{}
	}
	return config
}
