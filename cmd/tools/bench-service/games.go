package main

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"

	"kalah/cmd/internal/client"
	"kalah/game"
)

// playOut returns the pits of a whole game, each chosen by a function.
func playOut(p game.Position, rule game.Rule, choose func(game.Position) int) (pits []int) {
	for !p.Over() {
		pits = append(pits, choose(p))
		p = p.Play(pits[len(pits)-1], rule).After
	}
	return pits
}

func atRandom(seed int) func(game.Position) int {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	return func(p game.Position) int {
		legal := p.LegalMoves()
		return legal[random.IntN(len(legal))]
	}
}

// dawdling makes a game last, by keeping as many seeds in play as it can and then
// by moving as few.
func dawdling(rule game.Rule) func(game.Position) int {
	return func(p game.Position) int {
		return slices.MaxFunc(p.LegalMoves(), func(a, b int) int {
			worth := func(pit int) int { return game.MaxSeeds*p.Play(pit, rule).After.InPlay() - p.Seeds(p.Turn, pit) }
			return worth(a) - worth(b)
		})
	}
}

// unprovable returns a random position of 72 seeds, with the computer to move.
func unprovable() game.Position {
	rows := [2][]int{make([]int, game.UsualPits), make([]int, game.UsualPits)}
	for i := range 72 {
		rows[i%2][rand.IntN(game.UsualPits)]++
	}
	return game.NewPosition(rows[0], rows[1], game.ComputerSide)
}

func hardTurn(p game.Position, rule game.Rule) string {
	return fmt.Sprintf(`{"level":"hard","position":%q,"emptyCapture":%t,"avalanche":%t}`, p, rule == game.EmptyCapture, rule == game.Avalanche)
}

func positionQuery(p game.Position, rule game.Rule) string {
	return fmt.Sprintf("?position=%s&emptyCapture=%t&avalanche=%t", url.QueryEscape(p.String()), rule == game.EmptyCapture, rule == game.Avalanche)
}

func moveBody(pit int) string { return fmt.Sprintf(`{"pit":%d}`, pit) }

// replayer returns work that makes the next of these moves at each call, and
// starts a new game after the last. It decodes no answer but the first.
func replayer(c *client.Conn, settings string, pits []int) func() error {
	var path string
	var rest []int
	return func() error {
		if len(rest) == 0 {
			g, err := c.Create(settings)
			if err != nil {
				return err
			}
			path, rest = client.GamePath(g.ID)+"/moves", pits
		}
		pit := rest[0]
		rest = rest[1:]
		return request(c, "POST", path, moveBody(pit))()
	}
}

func randomMove(c *client.Conn, g client.Game) (client.Game, error) {
	return c.Move(g, g.LegalMoves[rand.IntN(len(g.LegalMoves))])
}

// randomPlayer returns work that makes one random move against the computer at
// each call, and starts a new game when one is over.
func randomPlayer(c *client.Conn, settings string) func() error {
	var g client.Game
	return func() (err error) {
		for len(g.LegalMoves) == 0 {
			if g, err = c.Create(settings); err != nil {
				return err
			}
		}
		g, err = randomMove(c, g)
		return err
	}
}

// wholeGame plays at random against Easy, to the end.
func wholeGame(c *client.Conn) error {
	g, err := c.Create(`{"level":"easy"}`)
	for err == nil && !g.Finished() {
		g, err = randomMove(c, g)
	}
	return err
}
