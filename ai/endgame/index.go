package endgame

import "kalah/ai/packed"

// Positions are numbered by seeds in play (a layer), then by the
// mover's share of them (a slab), then by the rank of each row among the rows
// with its total. Slabs are padded, so that threads which fill two never touch one byte.
// The arrays are sized so that lookups need no bounds check.
var (
	rankTerms [packed.Pits - 1][256]uint32
	rowCounts [128]uint64
	slabStart [128][128]uint64
)

// IndexBits is the width of the largest Index.
const IndexBits = 47

func init() {
	for pit := 1; pit < packed.Pits; pit++ {
		for total := range packed.MaxSeeds + 1 {
			rankTerms[pit-1][total] = uint32(binomial(total+pit-1, pit))
		}
	}
	for total := range packed.MaxSeeds + 1 {
		rowCounts[total] = binomial(total+packed.Pits-1, packed.Pits-1)
	}
	var next uint64
	for seeds := range packed.MaxSeeds + 1 {
		for own := range seeds + 1 {
			slabStart[own][seeds-own] = next
			next += slabSize(own, seeds-own)
		}
	}
}

// slabSize leaves a word of padding after the last code, and keeps every slab at the start of a byte.
func slabSize(own, other int) uint64 { return (rowCounts[own]*rowCounts[other] + 23) &^ 7 }

func binomial(n, k int) uint64 {
	ways := uint64(1)
	for i := range k {
		ways = ways * uint64(n-i) / uint64(i+1)
	}
	return ways
}

// rank numbers a row among those with its total, given its running totals.
// Moving seeds towards the store always lowers it.
func rank(totals packed.Row) uint64 {
	return uint64(uint32(uint8(totals)) + rankTerms[1][uint8(totals>>8)] + rankTerms[2][uint8(totals>>16)] +
		rankTerms[3][uint8(totals>>24)] + rankTerms[4][uint8(totals>>32)])
}

func rankOf(row packed.Row) uint64 { return rank(row.RunningTotals()) }

// Index numbers the position with these rows, the mover's first. It is unique
// for any number of seeds, so it also serves as an exact hash key.
func Index(own, other packed.Row) uint64 {
	own, other = own.RunningTotals(), other.RunningTotals()
	ownSeeds, otherSeeds := own>>40&127, other>>40&127
	return slabStart[ownSeeds][otherSeeds] + rank(own)*rowCounts[otherSeeds] + rank(other)
}

// Size returns the bytes that a table of up to this many seeds takes.
func Size(seeds int) int64 { return layerEnd(seeds, codeBits(seeds)) }

// layerEnd returns the byte at which a layer ends.
func layerEnd(seeds int, codeBits uint64) int64 { return int64(slabStart[0][seeds+1] * codeBits / 8) }

// rowsWith lists every row with this total, in rank order.
func rowsWith(total int) []packed.Row {
	rows := make([]packed.Row, rowCounts[total])
	var pits [packed.Pits]int
	var deal func(pit, left int)
	deal = func(pit, left int) {
		if pit == packed.Pits-1 {
			pits[pit] = left
			row := packed.NewRow(pits)
			rows[rankOf(row)] = row
			return
		}
		for pits[pit] = range left + 1 {
			deal(pit+1, left-pits[pit])
		}
	}
	deal(0, total)
	return rows
}
