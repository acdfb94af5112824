package ai_test

import (
	"cmp"
	"testing"

	"kalah/ai"
	"kalah/ai/endgame"
)

func TestAMemoryLimitIsKept(t *testing.T) {
	for megabytes := int64(16); megabytes < 1<<17; megabytes += megabytes / 3 {
		for _, seeds := range []int{2, 48, 72, 288} {
			config := ai.Config{}.WithMemory(megabytes<<20, seeds)
			if used := endgame.Size(config.EndgameSeeds)>>20 + int64(config.HashMB+config.GeneralHashMB); used > megabytes {
				t.Errorf("%d MB for %d seeds gives %+v, which takes %d MB", megabytes, seeds, config, used)
			}
		}
	}
}

// The rest of a server takes up to 165 MB of its 512.
func TestAServersTablesLeaveRoomForItsConnections(t *testing.T) {
	config := ai.DefaultConfig()
	used := int64(config.HashMB+config.HashMB/2) << 20 // the general search's is half as large
	for _, seeds := range config.SmallerTables {
		used += endgame.Size(cmp.Or(seeds, config.EndgameSeeds))
	}
	if used > 335e6 {
		t.Errorf("%+v takes %d MB", config, used/1e6)
	}
}
