package packed

import "kalah/game"

// A place is where a seed can fall, numbered along the mover's lap: its pits are
// 1 to 6, its store is 7, and the other side's pits are 8 to 13.
const (
	store = Pits + 1
	// Lap is the number of places that take seeds.
	Lap = 2*Pits + 1
)

// Sowing is what emptying one pit does, before any capture or avalanche. It
// depends only on the place and its seeds, so every sowing is worked out once.
type Sowing struct {
	own, other Row   // added to each row; this also takes the seeds out of the pit
	lastPit    Row   // mask of the mover's pit that takes the last seed, if one does
	lastSeed   Row   // one seed in that pit; never zero, so that an empty mask cannot match it
	banked     uint8 // seeds that fall in the mover's store
	last       uint8 // place of the last seed
	facing     uint8 // shift of the pit opposite lastPit
}

// sowings is indexed by seeds and place, which keeps the common ones together in the
// processor's cache. It is sized so that lookups need no bounds check.
var sowings [128][16]Sowing

func init() {
	// One long move by the rules shows the order in which places take seeds.
	var path []int
	for _, step := range Position(MaxSeeds+Lap, 1).Play(1, game.Standard).Steps() {
		if step.Type == game.StepSow {
			path = append(path, int(step.Side)*store+step.Pit)
		}
	}
	for from := 1; from <= Lap; from++ {
		for seeds := 1; seeds <= MaxSeeds && from != store; seeds++ {
			s := &sowings[seeds][from]
			s.add(from, -seeds)
			for _, place := range path[from-1:][:seeds] {
				s.add(place, 1)
				s.last = uint8(place)
			}
			last := int(s.last)
			if s.lastSeed = 1 << pitShift(last); last < store {
				s.lastPit, s.facing = 0xff<<pitShift(last), uint8(pitShift(store-last))
			}
		}
	}
}

func (s *Sowing) add(place, seeds int) {
	switch {
	case place < store:
		s.own += Row(seeds) << pitShift(place)
	case place == store:
		s.banked += uint8(seeds)
	default:
		s.other += Row(seeds) << pitShift(place-store)
	}
}

// Sow returns the sowing of one of the row's pits, which must hold seeds.
func (r Row) Sow(pit int) *Sowing { return &sowings[r>>pitShift(pit)&127][pit&7] }

// Again reports whether the last seed falls in the mover's store.
func (s *Sowing) Again() bool { return s.last == store }

// Spread drops the seeds, and returns both rows and the seeds that reached the store.
func (s *Sowing) Spread(own, other Row) (_, _ Row, banked int) {
	return own + s.own, other + s.other, int(s.banked)
}

// Threatens returns the other side's pit that faces the last seed, if that lies
// alone in the mover's row as Spread left it. Otherwise nothing can be captured,
// and it returns 0.
func (s *Sowing) Threatens(own Row) (pit int) {
	if own&s.lastPit != s.lastSeed {
		return 0
	}
	return store - int(s.last)
}

// Capture applies a capture rule to the rows that Spread left, and returns
// them with the seeds taken.
func (s *Sowing) Capture(own, other Row, rule game.Rule) (_, _ Row, captured int) {
	if own&s.lastPit == s.lastSeed {
		if facing := other >> (s.facing & 63) & 0xff; facing|Row(rule) != 0 { // only the standard rule is zero
			return own - s.lastSeed, other - facing<<(s.facing&63), int(facing) + 1
		}
	}
	return own, other, 0
}

// Play makes a whole move but for the final sweep. It returns the rows of the
// mover and the other side, and the seeds that reached the mover's store.
func Play(own, other Row, pit int, rule game.Rule) (_, _ Row, banked int, again bool) {
	s := own.Sow(pit)
	own, other, banked = s.Spread(own, other)
	if rule != game.Avalanche {
		own, other, captured := s.Capture(own, other, rule)
		return own, other, banked + captured, s.Again()
	}
	for {
		// The byte after pit 6 is empty, so the store reads as holding nothing.
		row, pit := own, int(s.last)
		if pit > store {
			row, pit = other, pit-store
		}
		held := row.Seeds(pit)
		if held < 2 {
			return own, other, banked, s.Again()
		}
		s = &sowings[held&127][s.last&15]
		own, other, banked = own+s.own, other+s.other, banked+int(s.banked)
	}
}

// Ended reports whether these rows end the game. Each side then keeps the
// seeds in its own row.
func Ended(own, other Row) bool { return min(own, other) == 0 }
