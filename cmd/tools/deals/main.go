// Command deals finds uneven starts that are proven draws, and adds them to the
// files that package game embeds. It saves each as it goes. Run it from the root.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/natefinch/atomic"

	"kalah/ai"
	"kalah/game"
)

type command struct {
	SeedsPerPit  []int       `default:"3,4,5" help:"The sizes to deal."`
	Rules        []game.Rule `default:"standard,emptyCapture" help:"The rules to deal for."`
	Count        int         `default:"100" help:"How many deals each file should hold."`
	Nodes        uint64      `default:"900000" help:"Give up a deal whose proof takes more nodes."`
	Changes      int         `default:"3000" help:"How many changes are tried on a deal, to make it a likely draw with a quick proof."`
	Seed         uint64      `default:"1" help:"Decides which deals are tried."`
	Threads      int         `help:"Search threads (default: one for each core)."`
	EndgameSeeds int         `default:"28" help:"Size of the endgame table."`
	CacheDir     string      `help:"Where endgame tables are kept between runs."`
	Out          string      `default:"game/fair" type:"existingdir" help:"Folder for the deals."`
}

func main() {
	var c command
	cli := kong.Parse(&c, kong.Description("Find and prove fair deals."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, rule := range c.Rules {
		cli.FatalIfErrorf(c.run(ctx, rule))
	}
}

func (c *command) run(ctx context.Context, rule game.Rule) error {
	engine, err := ai.New(ai.Config{Threads: c.Threads, HashMB: 256, EndgameSeeds: c.EndgameSeeds, CacheDir: c.CacheDir, NoBook: true})
	if err != nil {
		return err
	}
	defer engine.Close()
	if err := engine.LoadTables(ctx, rule, nil); err != nil {
		return err
	}
	for _, seedsPerPit := range c.SeedsPerPit {
		setup := game.Setup{Pits: game.UsualPits, SeedsPerPit: seedsPerPit, Rule: rule, Deal: game.FairDeal}
		if err := setup.Check(); err != nil {
			return err
		}
		if err := c.fill(ctx, engine, setup); err != nil {
			return err
		}
	}
	return nil
}

// fill adds deals to a setup's file until it has enough.
func (c *command) fill(ctx context.Context, engine *ai.Engine, setup game.Setup) error {
	path := filepath.Join(c.Out, setup.FairFile())
	text, err := os.ReadFile(path)
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	deals := strings.Fields(string(text))
	// A run that resumes does not try the same deals again.
	random := rand.New(rand.NewPCG(c.Seed, uint64(len(deals))))
	for tried := 1; len(deals) < c.Count; tried++ {
		deal := promisingDeal(setup, c.Changes, c.EndgameSeeds, random)
		if slices.Contains(deals, deal.String()) {
			continue
		}
		if draw, err := c.isProvenDraw(ctx, engine, deal, setup.Rule); err != nil {
			return err
		} else if !draw {
			continue
		}
		deals = append(deals, deal.String())
		if err := atomic.WriteFile(path, strings.NewReader(strings.Join(deals, "\n")+"\n")); err != nil {
			return err
		}
		fmt.Printf("%s: %d deals, %d tried\n", setup.FairFile(), len(deals), tried)
	}
	return nil
}

// isProvenDraw searches ever longer, and drops the deal as soon as its
// estimate is not a draw, or its proof has grown too long.
func (c *command) isProvenDraw(ctx context.Context, engine *ai.Engine, deal game.Position, rule game.Rule) (bool, error) {
	trial, drop := context.WithCancel(ctx)
	defer drop()
	request := game.AnalysisRequest{Position: deal, Rule: rule, Progress: func(soFar game.Analysis) {
		if soFar.Score != 0 || soFar.Nodes > c.Nodes {
			drop()
		}
	}}
	// The last has no ceiling, near which the search would stop proving.
	for _, request.Nodes = range []uint64{1000, 10_000, 0} {
		analysis, err := engine.Analyze(trial, request)
		if trial.Err() != nil {
			return false, ctx.Err()
		}
		if err != nil || analysis.Score != 0 {
			return false, err
		}
		if analysis.Exact {
			return true, nil
		}
	}
	return false, nil
}
