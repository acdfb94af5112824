// Command train-general learns the general search's two networks, and writes
// the files that package value embeds. Run it from the root.
package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"github.com/alecthomas/kong"
	"github.com/natefinch/atomic"

	"kalah/ai/general/value"
	"kalah/game"
)

type command struct {
	Seed            uint64 `default:"1" help:"Decides the result."`
	CaptureRounds   int    `default:"2500" help:"Rounds for the two capture rules; 0 keeps the present network."`
	AvalancheRounds int    `default:"160" help:"Rounds for Avalanche; 0 keeps the present network."`
	Out             string `default:"ai/general/value/weights" type:"existingdir" help:"Folder for the weights."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Train the networks for any board."))
	cli.FatalIfErrorf(c.train(c.CaptureRounds, game.Standard, game.EmptyCapture))
	cli.FatalIfErrorf(c.train(c.AvalancheRounds, game.Avalanche))
}

func (c *command) train(rounds int, rules ...game.Rule) error {
	if rounds == 0 {
		return nil
	}
	random, name := rand.New(rand.NewPCG(c.Seed, 0)), value.FileName(rules[0])
	network := value.NewNetwork(random)
	trainer := value.NewTrainer(network, rules, random)
	for round := range rounds {
		meanError := trainer.Round(float64(round) / float64(rounds))
		if (round+1)%max(rounds/10, 1) == 0 {
			fmt.Printf("%s: round %d of %d, mean error %.3f seeds\n", name, round+1, rounds, meanError)
		}
	}
	var content bytes.Buffer
	if err := network.Encode(&content); err != nil {
		return err
	}
	return atomic.WriteFile(filepath.Join(c.Out, name), &content)
}
