package main

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"kalah/ai"
	"kalah/ai/general"
	"kalah/ai/packed"
	"kalah/game"
)

// quickSeeds is the most seeds in play that are proven sooner than the default table is made ready.
const quickSeeds = 36

// solveEngines opens the engine that a position needs. It keeps one at a time,
// so that whichever search is at work has all of the memory.
type solveEngines struct {
	command *solveCmd
	engine  *ai.Engine
	config  ai.Config
	// mostSeeds is the most in play so far, so that lines of input never make the table shrink.
	mostSeeds int
}

func (e *solveEngines) openFor(ctx context.Context, position game.Position) (_ *ai.Engine, err error) {
	if config := e.configFor(position); e.engine == nil || !sameSizes(config, e.config) {
		e.close()
		e.config = config
		e.engine, err = openEngine(ctx, config, e.command.rule())
	}
	return e.engine, err
}

func sameSizes(a, b ai.Config) bool {
	return a.EndgameSeeds == b.EndgameSeeds && a.HashMB == b.HashMB && a.GeneralHashMB == b.GeneralHashMB
}

func (e *solveEngines) close() {
	if e.engine != nil {
		_ = e.engine.Close()
	}
}

func (e *solveEngines) configFor(position game.Position) ai.Config {
	c := e.command
	config := c.applyTo(ai.OneRuleConfig())
	if !packed.Holds(position) {
		// The general search needs neither the tuned one's endgame table nor its hash.
		config.EndgameSeeds, config.HashMB, config.GeneralHashMB = 0, 1, config.HashMB
		if c.Memory > 0 {
			config.GeneralHashMB = int(c.Memory>>20) * 3 / 4
		} else if c.HashMB == nil {
			config.GeneralHashMB = general.ProofTableMB
		}
		return config
	}

	switch e.mostSeeds = max(e.mostSeeds, position.InPlay()); {
	case c.Memory > 0:
		config = config.WithMemory(int64(c.Memory), e.mostSeeds)
	case c.hasDefaultSizes() && len(c.Positions) > 0 && e.mostSeeds <= quickSeeds:
		config.EndgameSeeds, config.HashMB = 14, 4
	}
	return config
}

// memorySize is a number of bytes, written with its unit.
type memorySize int64

// UnmarshalText refuses a size that can only be a number without its unit.
func (m *memorySize) UnmarshalText(text []byte) error {
	const least = 16_000_000
	bytes, err := humanize.ParseBytes(string(text))
	if err != nil || bytes < least || bytes > math.MaxInt64/4 {
		return fmt.Errorf("%.30q is not a size of at least 16MB, written with its unit as in 500MB or 8GB", text)
	}
	*m = memorySize(bytes)
	return nil
}
