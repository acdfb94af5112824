package ai_test

import (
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
