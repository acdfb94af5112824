// Package generate runs the commands that write a file for each capture rule.
package generate

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/natefinch/atomic"
	"golang.org/x/sync/errgroup"

	"kalah/ai/packed"
	"kalah/game"
)

// Files makes every rule's file at the same time. One that fails or is
// interrupted leaves the old file as it was.
func Files(dir string, name func(game.Rule) string, write func(context.Context, game.Rule, io.Writer) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	for _, rule := range packed.Rules {
		group.Go(func() error {
			var content bytes.Buffer
			if err := write(ctx, rule, &content); err != nil {
				return err
			}
			return atomic.WriteFile(filepath.Join(dir, name(rule)), &content)
		})
	}
	return group.Wait()
}
