package endgame

import (
	"runtime"
	"testing"

	"kalah/ai/pool"
	"kalah/game"
)

func BenchmarkBuild20(b *testing.B) {
	for b.Loop() {
		table, err := New(game.Standard, 20)
		if err != nil {
			b.Fatal(err)
		}
		if err := table.Fill(b.Context(), FillOptions{Pool: pool.New(runtime.NumCPU())}); err != nil {
			b.Fatal(err)
		}
		_ = table.Free()
	}
}
