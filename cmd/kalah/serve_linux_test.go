package main

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"kalah/cmd/internal/client"
	"kalah/storage"
)

// breakSync puts the null device behind this process's handle on a file.
// Writes then succeed and are lost, and syncs fail, as on a dying disk.
func breakSync(path string) error {
	null, errNull := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	file, errFile := os.Stat(path)
	handles, errHandles := filepath.Glob("/proc/self/fd/*")
	if err := errors.Join(errNull, errFile, errHandles); err != nil {
		return err
	}
	defer null.Close()
	for _, handle := range handles {
		if info, err := os.Stat(handle); err == nil && os.SameFile(info, file) {
			fd, _ := strconv.Atoi(filepath.Base(handle))
			return unix.Dup3(int(null.Fd()), fd, unix.O_CLOEXEC)
		}
	}
	return errors.New("the file is not open")
}

func TestAFailedSyncStopsTheServer(t *testing.T) {
	dir := t.TempDir()
	server, conn := mustServe(t, dir)
	g, err := conn.Create(`{"opponent":"local"}`)
	// After a few commits the file has pages to reuse, so the next need not extend it.
	for pit := 1; pit <= 4 && err == nil; pit++ {
		g, err = conn.Move(g, g.LegalMoves[0])
	}
	if err := errors.Join(err, breakSync(filepath.Join(dir, storage.FileName))); err != nil {
		t.Fatal(err)
	}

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
