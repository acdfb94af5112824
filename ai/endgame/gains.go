package endgame

import "encoding/binary"

// gains holds a gain for each row of one side, a byte each, so that the build
// works on eight at once in a machine word. Its length is a multiple of that;
// the bytes past the last row mean nothing.
type gains []uint8

const (
	lanes = 8
	// each repeats a byte in every lane of a word, when multiplied by it.
	each = 0x0101010101010101
	// A gain fits in gainMask. The unknown bit marks one that met an escape code.
	gainMask = 0x3f
	unknown  = 0x40
	topBit   = 0x80
)

func padded(count int) int { return (count + lanes - 1) &^ (lanes - 1) }

func (g gains) word(at int) uint64       { return binary.LittleEndian.Uint64(g[at : at+lanes]) }
func (g gains) setWord(at int, w uint64) { binary.LittleEndian.PutUint64(g[at:at+lanes], w) }

// whereTop fills the seven low bits of each lane whose top bit is set.
func whereTop(word uint64) uint64 {
	word &= topBit * each
	return word - word>>7
}

// raise keeps the better of each two gains, where the mask has its bits set.
func (g gains) raise(other, mask gains) {
	for at := 0; at < len(g); at += lanes {
		a, b := g.word(at), other.word(at)&mask.word(at)
		g.setWord(at, b^(a^b)&whereTop(a|topBit*each-b))
	}
}

// raiseBy tries planned moves, given the gain for each row that they can leave.
func (g gains) raiseBy(moves []link, after gains) {
	for _, move := range moves {
		g[move.row] = uint8(max(int(g[move.row]), int(after[move.to])))
	}
}

// flip sets g to what the other player gains of so many seeds.
func (g gains) flip(from gains, seeds int) {
	all := uint64(topBit+seeds) * each
	for at := 0; at < len(g); at += lanes {
		g.setWord(at, (all-from.word(at))&(gainMask*each))
	}
}

// grid is lines of gains with one width.
type grid struct {
	cells gains
	width int
}

func (g grid) line(i int) gains { return g.cells[i*g.width:][:g.width] }

// from returns the grid whose lines start at a later column. Only transpose may use it.
func (g grid) from(column int) grid { return grid{g.cells[column:], g.width} }

// transpose copies so many lines and columns, padded, into the columns and lines of another grid.
func (g grid) transpose(into grid, lines, columns int) {
	// The longer way is outermost, so that each of its cache lines is finished at one visit.
	for long := 0; long < max(lines, columns); long += lanes {
		for short := 0; short < min(lines, columns); short += lanes {
			line, column := long, short
			if lines < columns {
				line, column = short, long
			}
			transposeSquare(into.cells[column*into.width+line:], into.width, g.cells[line*g.width+column:], g.width)
		}
	}
}

// transposeSquare transposes eight words, by swapping ever smaller corners. They
// are named singly so that they stay in registers.
func transposeSquare(to gains, toWidth int, from gains, width int) {
	a, e := swapCorners(from.word(0), from.word(4*width), 4)
	b, f := swapCorners(from.word(width), from.word(5*width), 4)
	c, g := swapCorners(from.word(2*width), from.word(6*width), 4)
	d, h := swapCorners(from.word(3*width), from.word(7*width), 4)
	a, c = swapCorners(a, c, 2)
	b, d = swapCorners(b, d, 2)
	e, g = swapCorners(e, g, 2)
	f, h = swapCorners(f, h, 2)
	a, b = swapCorners(a, b, 1)
	c, d = swapCorners(c, d, 1)
	e, f = swapCorners(e, f, 1)
	g, h = swapCorners(g, h, 1)
	for i, word := range [lanes]uint64{a, b, c, d, e, f, g, h} {
		to.setWord(i*toWidth, word)
	}
}

// swapCorners takes the lanes in runs of so many, and swaps each second run of
// the upper word with the run before it in the lower.
func swapCorners(upper, lower uint64, run uint) (_, _ uint64) {
	firstRuns := ^uint64(0) / (1<<(8*run) + 1)
	moved := (upper>>(8*run) ^ lower) & firstRuns
	return upper ^ moved<<(8*run), lower ^ moved
}
