package main

import (
	"context"
	"errors"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"kalah/ai"
	"kalah/game"
)

func stderrIsTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) }

// newProgressBar draws on standard error if that is a terminal, and leaves no trace once finished.
func newProgressBar(description string, total int64) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(stderrIsTerminal()),
		progressbar.OptionSetDescription(description),
		progressbar.OptionSetWidth(20),
		progressbar.OptionClearOnFinish(),
	)
}

// openEngine returns an engine at full strength for one rule, after building
// its endgame table if the cache has none.
func openEngine(ctx context.Context, config ai.Config, rule game.Rule) (*ai.Engine, error) {
	engine, err := ai.New(config)
	if err != nil {
		return nil, err
	}
	bar := newProgressBar("endgame table", 100)
	defer func() { _ = bar.Clear() }()
	err = engine.LoadTables(ctx, rule, func(done, total int64) { _ = bar.Set64(100 * done / max(total, 1)) })
	if err != nil {
		return nil, errors.Join(err, engine.Close())
	}
	engine.ClearHash() // touches the hash, so that the first search does not wait for its memory
	return engine, nil
}
