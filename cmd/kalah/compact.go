package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"kalah/storage"
)

type compactCmd struct {
	dataDirFlag
	DropOwnerless *age `placeholder:"AGE" help:"Also delete the games without an owner that have not changed for this long, such as 30d, 6mo or 1y (default: delete nothing)."`
}

func (c *compactCmd) Run(ctx context.Context) error {
	var dropBefore time.Time
	if c.DropOwnerless != nil {
		dropBefore = time.Now().Add(-time.Duration(*c.DropOwnerless))
	}
	done, err := storage.Compact(ctx, c.DataDir, dropBefore, storage.Config{})
	if err != nil {
		return err
	}
	fmt.Printf("Compacted %s from %.2f MB to %.2f MB.\nGames kept: %d. Games deleted: %d.\n",
		filepath.Join(c.DataDir, storage.FileName), float64(done.Before)/1e6, float64(done.After)/1e6, done.Kept, done.Dropped)
	return nil
}

// age is a length of time as people write it: 30d, "6 months", 1.5y or 1d12h.
type age time.Duration

const day = 24 * time.Hour

// ageUnits are in the singular. A month and a year have their greatest length,
// so that no game is deleted early.
var ageUnits = map[string]time.Duration{
	"s": time.Second, "sec": time.Second, "second": time.Second,
	"min": time.Minute, "minute": time.Minute,
	"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
	"d": day, "day": day,
	"w": 7 * day, "wk": 7 * day, "week": 7 * day,
	"mo": 31 * day, "month": 31 * day,
	"y": 366 * day, "yr": 366 * day, "year": 366 * day,
}

var ageTerm = regexp.MustCompile(`^(\d+(?:\.\d+)?)\s*([a-z]+)(?:,?\s+)?`)

// UnmarshalText refuses what it would have to guess at, as a wrong guess deletes games.
func (a *age) UnmarshalText(text []byte) error {
	total := 0.0
	for rest, first := strings.ToLower(strings.TrimSpace(string(text))), true; first || rest != ""; first = false {
		term := ageTerm.FindStringSubmatch(rest)
		if term == nil {
			return fmt.Errorf("%q is not a number with a unit, such as 12h, 30d, 2w, 6mo or 1y", text)
		}
		unit, known := ageUnits[term[2]]
		if !known {
			unit, known = ageUnits[strings.TrimSuffix(term[2], "s")]
		}
		switch {
		case term[2] == "m":
			return fmt.Errorf("%q could mean minutes or months: write min or mo", text)
		case !known:
			return fmt.Errorf("%q is not a unit of age: use s, min, h, d, w, mo or y", term[2])
		}
		count, _ := strconv.ParseFloat(term[1], 64) // too many digits give +Inf
		total, rest = total+count*float64(unit), rest[len(term[0]):]
	}
	// No game is a century old, and a Duration cannot hold three.
	*a = age(math.Min(total, float64(100*366*day)))
	return nil
}
