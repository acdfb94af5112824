package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"kalah/ai/suite"
	"kalah/game"
)

// beside has each of some built programs prove the suite's harder positions with
// its default memory, one after the other, so that their times compare.
func (c *command) beside(ctx context.Context, rule game.Rule) error {
	if len(c.Programs) == 0 {
		return errors.New("name the programs to compare with --programs")
	}
	for _, tier := range []suite.Tier{suite.Early, suite.Deep} {
		for threads := 1; threads <= 2; threads++ {
			fmt.Printf("  %-5s on %d threads:", tier, threads)
			for _, program := range c.Programs {
				ms, nodes, err := c.solveWith(ctx, program, rule, threads, suite.Cases(rule, tier))
				if err != nil {
					return fmt.Errorf("%s: %w", program, err)
				}
				fmt.Printf("  %6d ms, %9d nodes", ms, nodes)
			}
			fmt.Println()
		}
	}
	return nil
}

// solveWith adds up the program's own times, which leave out loading its table.
func (c *command) solveWith(ctx context.Context, program string, rule game.Rule, threads int, cases []suite.Case) (ms, nodes uint64, _ error) {
	var positions strings.Builder
	for _, known := range cases {
		fmt.Fprintln(&positions, known.Position)
	}
	//nolint:gosec // the maintainer names the program
	solve := exec.CommandContext(ctx, program, "solve", "--json", "--no-book", "--threads", strconv.Itoa(threads),
		"--cache-dir", c.CacheDir, "--empty-capture="+strconv.FormatBool(rule == game.EmptyCapture))
	solve.Stdin = strings.NewReader(positions.String())
	output, err := solve.Output()
	if err != nil {
		return 0, 0, err
	}
	answers := json.NewDecoder(bytes.NewReader(output))
	for _, known := range cases {
		var answer struct {
			Score     int    `json:"score"`
			Exact     bool   `json:"exact"`
			Nodes     uint64 `json:"nodes"`
			ElapsedMs uint64 `json:"elapsedMs"`
		}
		if err := answers.Decode(&answer); err != nil {
			return 0, 0, err
		}
		if !answer.Exact || answer.Score != known.Best {
			return 0, 0, fmt.Errorf("%s is worth %d, not %+v", known.Position, known.Best, answer)
		}
		ms, nodes = ms+answer.ElapsedMs, nodes+answer.Nodes
	}
	return ms, nodes, nil
}
