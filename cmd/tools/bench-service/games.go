package main

import (
	"fmt"
	"math/rand/v2"
	"sync"

	"kalah/cmd/internal/client"
	"kalah/game"
)

const (
	longMoves = 100
	// localGame is the settings under which longGame can be played.
	localGame = `{"opponent":"local","seedsPerPit":6}`
)

// randomGame returns the pits of a seeded game of random moves.
func randomGame(p game.Position, seed uint64) (pits []byte) {
	for random := rand.New(rand.NewPCG(seed, 0)); !p.Over(); {
		legal := p.LegalMoves()
		pit := legal[random.IntN(len(legal))]
		pits, p = append(pits, byte(pit)), p.Play(pit, game.Standard).After
	}
	return pits
}

// longGame is the first random six-seed game that is still going after longMoves.
var longGame = sync.OnceValue(func() []byte {
	for seed := uint64(0); ; seed++ {
		if pits := randomGame(game.Start(game.UsualPits, 6, game.South), seed); len(pits) > longMoves {
			return pits
		}
	}
})

// positionAfter returns the position some moves into a seeded random game.
func positionAfter(seedsPerPit, moves int, seed uint64) game.Position {
	p := game.Start(game.UsualPits, seedsPerPit, game.South)
	for _, pit := range randomGame(p, seed)[:moves] {
		p = p.Play(int(pit), game.Standard).After
	}
	return p
}

func moveBody(pit byte) string { return fmt.Sprintf(`{"pit":%d}`, pit) }

// playLocal creates a game and plays these pits in it.
func playLocal(c *client.Conn, settings string, pits []byte) (client.Game, error) {
	g, err := c.Create(settings)
	for _, pit := range pits {
		if err == nil {
			g, err = c.Move(g, int(pit))
		}
	}
	return g, err
}

// replayer returns work that makes one move of longGame at each call, and
// starts a new game when that is over. It reads no answer but the first.
func replayer(c *client.Conn) func() error {
	var path string
	var rest []byte
	return func() error {
		if len(rest) == 0 {
			g, err := c.Create(localGame)
			if err != nil {
				return err
			}
			path, rest = client.GamePath(g.ID)+"/moves", longGame()
		}
		_, err := c.Do("POST", path, moveBody(rest[0]))
		rest = rest[1:]
		return err
	}
}

// randomPlayer returns work that makes one random move against the computer at
// each call, and starts a new game when one is over.
func randomPlayer(c *client.Conn, settings string) func() error {
	var g client.Game
	return func() (err error) {
		if len(g.LegalMoves) == 0 {
			if g, err = c.Create(settings); err != nil {
				return err
			}
		}
		g, err = c.Move(g, g.LegalMoves[rand.IntN(len(g.LegalMoves))])
		return err
	}
}
