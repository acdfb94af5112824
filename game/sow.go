package game

// Rule says when a last seed in an empty pit captures.
type Rule uint8

const (
	// Standard captures only when the opposite pit holds seeds.
	Standard Rule = iota
	// EmptyCapture takes the last seed even when the opposite pit is empty.
	EmptyCapture
)

// Rules lists every capture rule.
var Rules = [...]Rule{Standard, EmptyCapture}

// RuleFor returns the rule that the emptyCapture setting selects.
func RuleFor(emptyCapture bool) Rule {
	if emptyCapture {
		return EmptyCapture
	}
	return Standard
}

func (r Rule) String() string {
	if r == EmptyCapture {
		return "emptyCapture"
	}
	return "standard"
}

// Sowing is what emptying one pit does, before any capture. It depends only on
// the pit and its seeds, so every sowing is worked out once.
type Sowing struct {
	own, other Row   // added to each row; own also takes the seeds out of the pit
	lastPit    Row   // mask of the mover's pit that takes the last seed, if one does
	banked     uint8 // seeds that fall in the mover's store
	last       uint8 // place of the last seed: own pits 1 to 6, Store, then the other row
	facing     uint8 // shift of the pit opposite lastPit
}

// sowings is indexed by pit and seeds, and sized so that lookups need no bounds check.
var sowings [8][128]Sowing

func init() {
	for pit := 1; pit <= Pits; pit++ {
		for seeds := 1; seeds <= MaxSeeds; seeds++ {
			sowings[pit][seeds] = newSowing(pit, seeds)
		}
	}
}

// placeAfter returns the place that takes the next seed.
func placeAfter(place int) int { return place%lap + 1 }

func newSowing(pit, seeds int) Sowing {
	s := Sowing{own: -(Row(seeds) << pitShift(pit))}
	place := pit
	for range seeds {
		switch place = placeAfter(place); {
		case place < Store:
			s.own += 1 << pitShift(place)
		case place == Store:
			s.banked++
		default:
			s.other += 1 << pitShift(place-Store)
		}
	}
	s.last = uint8(place)
	if place < Store {
		s.lastPit = 0xff << pitShift(place)
		s.facing = uint8(pitShift(Opposite(place)))
	}
	return s
}

// Sow returns the sowing of one of the row's pits, which must hold seeds.
func (r Row) Sow(pit int) *Sowing { return &sowings[pit&7][r>>pitShift(pit)&127] }

// Again reports whether the last seed falls in the mover's store.
func (s *Sowing) Again() bool { return s.last == Store }

// Spread drops the seeds, and returns both rows and the seeds that reached the store.
func (s *Sowing) Spread(own, other Row) (_, _ Row, banked int) {
	return own + s.own, other + s.other, int(s.banked)
}

// EndsAlone reports whether, in the mover's row as Spread left it, the last
// seed lies in a pit that was empty. Only then can the move capture.
func (s *Sowing) EndsAlone(own Row) bool {
	return s.lastPit != 0 && own&s.lastPit&(0xfe*onePerPit) == 0
}

// Capture applies the capture rule to the rows that Spread left, and returns
// them with the seeds taken. It is written to compile without branches, which
// a search could not predict.
func (s *Sowing) Capture(own, other Row, rule Rule) (_, _ Row, captured int) {
	last, facing := own&s.lastPit, other>>(s.facing&63)&0xff
	if last&(0xfe*onePerPit) != 0 {
		last = 0
	}
	if facing|Row(rule) == 0 {
		last = 0
	}
	taken := facing + 1
	if last == 0 {
		facing, taken = 0, 0
	}
	return own - last, other - facing<<(s.facing&63), int(taken)
}

// Ended reports whether these rows end the game. Each side then keeps the
// seeds in its own row.
func Ended(own, other Row) bool { return min(own, other) == 0 }
