package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// SPRT is Wald's sequential probability ratio test. It decides between two
// hypotheses, that A is stronger by Elo0 (H0) or by the greater Elo1 (H1), and
// wrongly accepts either about one time in twenty.
type SPRT struct{ Elo0, Elo1 float64 }

// SPRTBound is the log-likelihood ratio, ln(0.95 / 0.05), that accepts H1. Its negative accepts H0.
var SPRTBound = math.Log(19)

// UnmarshalText reads "0,20".
func (s *SPRT) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if ordered := -1000 <= elo0 && elo0 < elo1 && elo1 <= 1000; err0 != nil || err1 != nil || !ordered {
		return fmt.Errorf("%.80q is not two Elo differences from -1000 to 1000, the smaller first, as in 0,20", text)
	}
	*s = SPRT{elo0, elo1}
	return nil
}

// LLR returns the log-likelihood ratio of H1 to H0, taking the pairs' mean score to be normally distributed.
func (s SPRT) LLR(t *Tally) float64 {
	score0, score1 := expectedScore(s.Elo0), expectedScore(s.Elo1)
	_, _, variance := t.padded()
	return (score1 - score0) * (t.pairScores - float64(t.Pairs.Total())*(score0+score1)/2) / variance
}

// Accepted returns "H0" or "H1", or "" while more games are needed.
func (s SPRT) Accepted(t *Tally) string {
	switch llr := s.LLR(t); {
	case llr >= SPRTBound:
		return "H1"
	case llr <= -SPRTBound:
		return "H0"
	}
	return ""
}
