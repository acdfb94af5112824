package main

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"kalah/cmd/internal/client"
	"kalah/handlers/ports"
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

func TestTheHealthCheckFailsWhileTheServerCannotWrite(t *testing.T) {
	dir := t.TempDir()
	server, conn := mustServe(t, dir)
	health := healthCmd{addressFlag{ports.Address(strings.TrimPrefix(server.url, "http://"))}}
	mend := storagetest.FailWrites(t, dir)
	if _, err := conn.Create(""); err == nil {
		t.Fatal("a game was stored")
	}
	if err := health.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "disk") {
		t.Errorf("the health check gave %v", err)
	}
	if _, err := conn.Do(http.MethodGet, "/healthz", ""); err != nil {
		t.Errorf("the server shows no sign of life: %v", err)
	}

	mend()
	for deadline := time.Now().Add(time.Minute); health.Run(t.Context()) != nil; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the health check has not recovered")
		}
	}
}
