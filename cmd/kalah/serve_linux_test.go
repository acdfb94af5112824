package main

import (
	"errors"
	"strings"
	"testing"

	"kalah/cmd/internal/client"
	"kalah/storage/storagetest"
)

func TestAFailedSyncStopsTheServer(t *testing.T) {
	dir := t.TempDir()
	server, conn := mustServe(t, dir)
	g, err := conn.Create(`{"opponent":"local"}`)
	// After a few commits the file has pages to reuse, so the next need not extend it.
	for i := 0; i < 4 && err == nil; i++ {
		g, err = conn.Move(g, g.LegalMoves[0])
	}
	if err != nil {
		t.Fatal(err)
	}

	storagetest.FailSyncs(t, dir)
	_, err = conn.Move(g, g.LegalMoves[0])
	if refusal, ok := errors.AsType[*client.StatusError](err); !ok || refusal.Status != 503 {
		t.Fatalf("the move gave %v, want a 503", err)
	}
	if err := server.ended(); err == nil || !strings.Contains(err.Error(), "could not sync") {
		t.Fatalf("the server ended with %v", err)
	}
	_, conn = mustServe(t, dir)
	if kept, err := conn.Game(g.ID); err != nil || kept.Version != g.Version {
		t.Errorf("after a restart the game is %+v, %v; want version %d", kept, err, g.Version)
	}
}
