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
	banked     uint8 // seeds that fall in the mover's store
	last       uint8 // place of the last seed
	facing     uint8 // shift of the pit opposite lastPit
}

// sowings is indexed by place and seeds, and sized so that lookups need no bounds check.
var sowings [16][128]Sowing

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
			s := &sowings[from][seeds]
			s.add(from, -seeds)
			for _, place := range path[from-1:][:seeds] {
				s.add(place, 1)
				s.last = uint8(place)
			}
			if last := int(s.last); last < store {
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
func (r Row) Sow(pit int) *Sowing { return &sowings[pit&7][r>>pitShift(pit)&127] }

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
	if s.lastPit == 0 || own&s.lastPit&(0xfe*onePerPit) != 0 {
		return 0
	}
	return store - int(s.last)
}

// Capture applies a capture rule to the rows that Spread left, and returns
// them with the seeds taken. It is written to compile without branches, which
// a search could not predict.
func (s *Sowing) Capture(own, other Row, rule game.Rule) (_, _ Row, captured int) {
	last, facing := own&s.lastPit, other>>(s.facing&63)&0xff
	if last&(0xfe*onePerPit) != 0 {
		last = 0
	}
	if facing|Row(rule) == 0 { // only the standard rule is zero
		last = 0
	}
	taken := facing + 1
	if last == 0 {
		facing, taken = 0, 0
	}
	return own - last, other - facing<<(s.facing&63), int(taken)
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
		s = &sowings[s.last&15][held&127]
		own, other, banked = own+s.own, other+s.other, banked+int(s.banked)
	}
}

// Ended reports whether these rows end the game. Each side then keeps the
// seeds in its own row.
func Ended(own, other Row) bool { return min(own, other) == 0 }
