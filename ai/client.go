package ai

import (
	"context"

	"kalah/ai/pool"
)

var (
	// ErrBusy refuses a search when there are more than the cores can serve.
	ErrBusy = pool.ErrFull
	// ErrOverShare refuses a search to a client who has too many already.
	ErrOverShare = pool.ErrOverShare
)

type clientKey struct{}

// ForClient marks the searches under a context as one client's. Clients share
// the cores evenly, however many searches each has.
func ForClient(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, clientKey{}, name)
}

func clientOf(ctx context.Context) string {
	name, _ := ctx.Value(clientKey{}).(string)
	return name
}
