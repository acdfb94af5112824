package main

import "kalah/ai"

// engineFlags are shared by every command that searches.
type engineFlags struct {
	Threads      int    `env:"KALAH_THREADS" placeholder:"N" help:"Search threads (default: one for each core)."`
	HashMB       int    `env:"KALAH_HASH_MB" name:"hash-mb" default:"${hashMB}" help:"Memory for the search's hash, in MB."`
	EndgameSeeds *int   `env:"KALAH_ENDGAME_SEEDS" placeholder:"N" help:"Tabulate every position with up to this many seeds in play, at most ${maxTableSeeds} (default: ${endgameSeeds}, and two fewer for Avalanche)."`
	CacheDir     string `env:"KALAH_CACHE_DIR" default:"${cacheDir}" type:"path" help:"Folder for endgame tables, which are safe to delete."`
	NoBook       bool   `env:"KALAH_NO_BOOK" help:"Do not use the opening book."`
}

func (f engineFlags) config() ai.Config {
	config := ai.DefaultConfig()
	config.Threads, config.HashMB, config.CacheDir, config.NoBook = f.Threads, f.HashMB, f.CacheDir, f.NoBook
	if f.EndgameSeeds != nil {
		config.EndgameSeeds, config.AvalancheSeeds = *f.EndgameSeeds, 0
	}
	return config
}
