package match

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"kalah/game"
)

// Standing is one entrant's line in the table of a round robin.
type Standing struct {
	Entrant int
	Rank    int // entrants with equal points share one
	Record
	Against              []Outcomes // by entrant
	Elo, EloLow, EloHigh float64    // the field's mean is 0, and the interval holds 95%
}

// Standings ranks the entrants that have played, by points.
func Standings(entrants int, games []Game) []Standing {
	table := make([]Standing, entrants)
	for i := range table {
		table[i] = Standing{Entrant: i, Against: make([]Outcomes, entrants)}
	}
	for _, g := range games {
		for _, side := range game.Sides {
			standing := &table[g.Entrants[side]]
			standing.add(g, side)
			standing.Against[g.Entrants[side.Other()]].add(g.Margin(side))
		}
	}
	if table = slices.DeleteFunc(table, func(s Standing) bool { return s.Total() == 0 }); len(table) == 0 {
		return nil
	}
	fitRatings(table)

	slices.SortStableFunc(table, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points(), a.Points()), cmp.Compare(b.MeanMargin(), a.MeanMargin()))
	})
	for i := range table {
		if table[i].Rank = i + 1; i > 0 && table[i].Points() == table[i-1].Points() {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

// fitRatings fits the Bradley-Terry model, of which Elo is a scale, to all the
// games at once by Newton's method. The intervals come from the curvature at the
// best fit. They take games to be won or lost independently, so draws and paired
// openings only make them safer.
func fitRatings(table []Standing) {
	const (
		eloPerUnit = 400 / math.Ln10 // the fit works in log odds
		// A wide normal prior keeps the rating of an unbeaten entrant finite, and the mean at 0.
		priorVariance = (800 / eloPerUnit) * (800 / eloPerUnit)
		mostSteps     = 200
	)
	n := len(table)
	ratings, gradient, step := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	information := mat.NewSymDense(n, nil)
	var factors mat.Cholesky
	for range mostSteps {
		for i, own := range table {
			slope, curvature := -ratings.AtVec(i)/priorVariance, 1/priorVariance
			for j, other := range table {
				played := own.Against[other.Entrant]
				expected := expectedScore(eloPerUnit * (ratings.AtVec(i) - ratings.AtVec(j)))
				weight := float64(played.Total()) * expected * (1 - expected)
				slope += played.Points() - float64(played.Total())*expected
				curvature += weight
				information.SetSym(i, j, -weight)
			}
			gradient.SetVec(i, slope)
			information.SetSym(i, i, curvature)
		}
		// The prior makes the matrix positive definite, so neither call can fail.
		factors.Factorize(information)
		_ = factors.SolveVecTo(step, gradient)
		longest := mat.Norm(step, math.Inf(1))
		if longest < 1e-9 {
			break
		}
		ratings.AddScaledVec(ratings, 1/max(longest, 1), step) // a long step could overshoot
	}

	var covariance mat.SymDense
	_ = factors.InverseTo(&covariance)
	for i := range table {
		// Ratings are relative to the mean, so its own variance, which is all the prior's, is taken out.
		spread := z95 * eloPerUnit * math.Sqrt(covariance.At(i, i)-priorVariance/float64(n))
		elo := eloPerUnit * ratings.AtVec(i)
		table[i].Elo, table[i].EloLow, table[i].EloHigh = elo, elo-spread, elo+spread
	}
}
