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

// window returns the two bytes that hold the code which starts at this bit. It is in
// the build's inner loop, so it has no bounds check: a slab's padding keeps both inside the table.
func (c *codes) window(bit uint64) []uint8 {
	return (*[2]uint8)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.bytes)), bit/8))[:]
}

func (c *codes) atBit(bit uint64) int {
	return int(binary.LittleEndian.Uint16(c.window(bit))) >> (bit % 8) & c.escape
}

func (c *codes) at(index uint64) int { return c.atBit(index * c.bits) }

// put writes a code into bits that are clear, or hold the same code.
func (c *codes) put(index uint64, code int) {
	bit := index * c.bits
	window, shifted := c.window(bit), min(uint(code), uint(c.escape))<<(bit%8)
	window[0] |= uint8(shifted)
	window[1] |= uint8(shifted >> 8)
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
