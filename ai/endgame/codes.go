package endgame

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"kalah/ai/packed"
)

// A position takes few bits, because two more seeds of table nearly halve a
// proof. Its code is its gain less the floor of its slab, whose gains lie close
// together. A gain that no code fits gets the highest, the escape code, and is
// worked out from the position's moves when it is wanted.

// codeBits returns the width of the codes in a table of this size. Four bits
// leave about one position in sixty to escape at 20 seeds, and soon far more.
func codeBits(tableSeeds int) uint64 {
	if tableSeeds <= 21 {
		return 4
	}
	return 5
}

// codes is a bit field for each position, the lowest index in the lowest bits.
type codes struct {
	bytes  []uint8
	bits   uint64
	escape int // all of a code's bits set
}

// window returns the eight bytes from the one that has this bit. It is in the inner
// loops, so it has no bounds check: a slab's padding keeps them inside the slab.
func (c *codes) window(bit uint64) []uint8 {
	return (*[8]uint8)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.bytes)), bit/8))[:]
}

// at reads only two bytes, which seldom cross into a second cache line.
func (c *codes) at(index uint64) int {
	bit := index * c.bits
	return int(binary.LittleEndian.Uint16(c.window(bit))) >> (bit % 8) & c.escape
}

// Eight codes are moved to and from the lanes of a word by halves, quarters and
// eighths. These are the masks of the codes that stay put in each step.
func (c *codes) masks() (half, quarters, eighths uint64) {
	return 1<<(4*c.bits) - 1, (1<<(2*c.bits) - 1) * (1<<32 + 1), (1<<c.bits - 1) * 0x0001000100010001
}

// read fills a line with base plus sign times each code from the index on. An escape code is marked unknown.
func (c *codes) read(index uint64, line gains, sign, base int) {
	half, quarters, eighths := c.masks()
	var inverse uint64
	if sign < 0 {
		inverse, base = uint64(c.escape)*each, base-c.escape
	}
	width, bases, carry := c.bits&7, uint64(base&gainMask)*each, uint64(unknown-c.escape)*each
	skip := index * width % 8
	for at, bit := 0, index*width; at < len(line); at, bit = at+lanes, bit+lanes*width {
		w := binary.LittleEndian.Uint64(c.window(bit)) >> skip
		w = w&half | w>>(4*width)&half<<32
		w = w&quarters | w>>(2*width)&quarters<<16
		w = w&eighths | w>>width&eighths<<8
		line.setWord(at, (w^inverse+bases)&(gainMask*each)|(w+carry)&(unknown*each))
	}
}

// write stores so many gains from the index on, into bits that are clear or hold the same codes.
func (c *codes) write(index, count uint64, line gains, floor uint8) {
	half, quarters, eighths := c.masks()
	width, escapes, less := c.bits&7, uint64(c.escape)*each, uint64(topBit-floor)*each
	for at, bit := 0, index*width; at < len(line); at, bit = at+lanes, bit+lanes*width {
		w := (line.word(at)&(gainMask*each) + less) &^ (topBit * each) // a gain below the floor wraps round
		w = (w | whereTop(w&^escapes+(topBit-1)*each)) & escapes
		if left := count - uint64(at); left < lanes {
			w &= 1<<(8*left) - 1
		}
		w = w&eighths | w>>8&eighths<<width
		w = w&quarters | w>>16&quarters<<(2*width)
		w = w&half | w>>32<<(4*width)
		binary.LittleEndian.PutUint64(c.window(bit), binary.LittleEndian.Uint64(c.window(bit))|w<<(bit%8))
	}
}

// setFloors centres each slab's codes on the mean gain in a neighbouring slab
// of the layer before. The floors follow from the table, so no file holds them.
func (t *Table) setFloors(seeds int) {
	const samples = 1000
	highest := max(seeds-(t.codes.escape-1), 0)
	t.floors[seeds][0] = uint8(highest)
	for own := 1; own < seeds && highest > 0; own++ {
		a, b := own, seeds-own-1
		if a > b {
			a, b = a-1, b+1
		}
		sum, count, size := 0, 1, rowCounts[a]*rowCounts[b]
		for i := range uint64(samples) {
			if code := t.codes.at(slabStart[a][b] + size*i/samples); code != t.codes.escape {
				sum, count = sum+int(t.floors[a][b])+code, count+1
			}
		}
		t.floors[own][seeds-own] = uint8(min(max(sum/count+1-t.codes.escape/2, 0), highest))
	}
}

// Gain returns how many of the seeds in play the mover gains, given the
// position's Index. The table must be ready for that many seeds.
func (t *Table) Gain(own, other packed.Row, index uint64) int {
	if code := t.codes.at(index); code != t.codes.escape {
		return int(t.floors[own.Total()%slabs][other.Total()%slabs]) + code
	}
	return t.bestGain(own, other)
}

// Address returns where Gain will read, for prefetching.
func (t *Table) Address(index uint64) unsafe.Pointer {
	return unsafe.Pointer(&t.codes.bytes[index*t.codes.bits/8])
}

// bestGain works out a running position's gain from the entries that its moves lead to.
func (t *Table) bestGain(own, other packed.Row) (best int) {
	for pits := own.Occupied(); pits != 0; pits &= pits - 1 {
		best = max(best, t.gainBy(own, other, bits.TrailingZeros(pits)+1))
	}
	return best
}

func (t *Table) gainBy(own, other packed.Row, pit int) int {
	seeds := (own + other).Total()
	own, other, banked, again := packed.Play(own, other, pit, t.rule)
	if again {
		return banked + t.Gain(own, other, Index(own, other))
	}
	return seeds - t.Gain(other, own, Index(other, own))
}
