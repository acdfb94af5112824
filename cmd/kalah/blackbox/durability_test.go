package blackbox

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/ledger"
	"kalah/cmd/kalah/kalahtest"
)

func startWithLedger(t *testing.T) (*kalahtest.Server, *ledger.Ledger) {
	server := kalahtest.Start(t, "--rate-limit=0")
	acknowledged, err := ledger.New(server.URL, 8)
	check(t, err)
	return server, acknowledged
}

func TestSIGKILLLosesNothingAcknowledgedAndMiscountsNoResult(t *testing.T) {
	server, acknowledged := startWithLedger(t)
	for round := 0; round < 5 || acknowledged.RoomResults() < 10; round++ {
		if round == 100 {
			t.Fatal("the rooms' games do not end")
		}
		check(t, acknowledged.KillRound(server.Server))
	}
}

func TestBackupUnderLoadRestoresAndPlaysOn(t *testing.T) {
	server, acknowledged := startWithLedger(t)
	c := connect(t, server.URL)
	unfinished, err := c.Create("")
	check(t, err)
	unfinished, err = c.Move(unfinished, 1)
	check(t, err)

	wait := acknowledged.Write(server.URL)
	check(t, acknowledged.Await(200))
	beforeBackup := acknowledged.Snapshot()
	backup, err := connect(t, server.AdminURL).Do("GET", "/backup", "")
	check(t, err)
	check(t, acknowledged.Await(200))
	server.Kill()
	check(t, wait())

	restored := kalahtest.New(t, "--rate-limit=0")
	check(t, os.Mkdir(restored.DataDir(), 0o700))
	check(t, os.WriteFile(restored.Database(), backup, 0o600))
	check(t, ledger.CheckFile(restored.Database()))
	restored.Start()
	check(t, beforeBackup.Verify(restored.URL))
	playOut(t, connect(t, restored.URL), unfinished)

	// This also shows that Verify notices a loss.
	if err := acknowledged.Verify(restored.URL); err == nil || !strings.HasPrefix(err.Error(), "lost") {
		t.Errorf("the changes made after the backup were not missed: %v", err)
	}
}

func TestSIGTERMEndsWaitsAnswersSearchesAndKeepsMoves(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	server, acknowledged := startWithLedger(t)
	g, err := connect(t, server.URL).Create("")
	check(t, err)

	waited := connect(t, server.URL).Later("GET", fmt.Sprintf("%s?after=%d", client.GamePath(g.ID), g.Version), "")
	// No proof ends this search, and the shutdown cannot wait ten seconds for it.
	analysed := connect(t, server.URL).Later("GET", client.API+"/analysis?timeMs=10000&position=6,6,6,6,6,7,0/6,6,6,6,6,5,0/s", "")
	stream, err := connect(t, server.URL).Events(g.ID)
	check(t, err)
	_, err = stream.Next()
	check(t, err)
	wait := acknowledged.Write(server.URL)
	check(t, acknowledged.Await(200))

	server.Stop()
	check(t, wait())
	if answer, err := waited(); err != nil || !strings.Contains(string(answer), g.ID) {
		t.Errorf("the wait ended with %s, %v", answer, err)
	}
	if answer, err := analysed(); err != nil || !strings.Contains(string(answer), `"bestPit"`) {
		t.Errorf("the search ended with %s, %v", answer, err)
	}
	if event, err := stream.Next(); event != nil || err != nil {
		t.Errorf("the stream ended with %s, %v", event, err)
	}
	server.Start()
	check(t, acknowledged.Verify(server.URL))
}
