package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// heading starts a section and its table.
func heading(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println("|" + strings.Repeat("---|", len(columns)))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// count writes a whole number with thousands separators.
func count[N int | float64](n N) string {
	return message.NewPrinter(language.English).Sprint(int(math.Round(float64(n))))
}

// figure writes about three digits, which is more than a noisy machine repeats.
func figure(x float64) string {
	if x >= 99.95 {
		return count(x)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}

func duration(d time.Duration) string {
	switch {
	case d >= time.Second:
		return figure(d.Seconds()) + " s"
	case d >= time.Millisecond:
		return figure(d.Seconds()*1e3) + " ms"
	}
	return count(d.Seconds()*1e6) + " µs"
}

func megabytes(bytes float64) string { return figure(bytes/1e6) + " MB" }

// timings is a set of measurements of one thing.
type timings []time.Duration

// measure adds how long some work takes.
func (t *timings) measure(work func() error) error {
	began := time.Now()
	err := work()
	*t = append(*t, time.Since(began))
	return err
}

// quantile returns the least timing that this share of them does not exceed.
func (t timings) quantile(share float64) time.Duration {
	if len(t) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t))[int(math.Ceil(share*float64(len(t))))-1]
}

func (t timings) median() time.Duration { return t.quantile(0.5) }
