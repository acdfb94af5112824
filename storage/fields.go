package storage

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"kalah/game"
)

// A value is the byte tagged, then numbered fields in the wire format of Protocol
// Buffers, then a CRC-32C, as bbolt checks only its meta pages. Fields come in
// rising order and one that is zero is left out, so a value written before a
// field existed reads as if that were zero.

// tagged is odd, and the first byte of a game or of records in format 1 is even.
const tagged = 1

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	errField   = fmt.Errorf("%w: a field is missing or out of range", errDamaged)
)

func seal(value []byte) []byte {
	return binary.BigEndian.AppendUint32(value, crc32.Checksum(value, castagnoli))
}

func unseal(sealed []byte) ([]byte, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(sealed[end:]) != crc32.Checksum(sealed[:end], castagnoli) {
		return nil, fmt.Errorf("%w: wrong checksum", errDamaged)
	}
	return sealed[:end], nil
}

// coder either writes fields or reads them, so that one function states a
// value's layout for both. Reading fills a zero value, and goes on after a fault.
type coder struct {
	reading bool
	data    []byte // what is written, or is left to read
	fault   error
}

func newWriter() coder { return coder{data: append(make([]byte, 0, 192), tagged)} }

func newReader(sealed []byte) coder {
	value, err := unseal(sealed)
	c := coder{reading: true, fault: err}
	if c.check(len(value) > 0 && value[0] == tagged) {
		c.data = value[1:]
	}
	return c
}

func encode[T any](value *T, fields func(*coder, *T)) []byte {
	c := newWriter()
	fields(&c, value)
	return seal(c.data)
}

func decode[T any](sealed []byte, fields func(*coder, *T)) (value T, _ error) {
	c := newReader(sealed)
	fields(&c, &value)
	return value, c.finish()
}

// check notes a fault unless something holds.
func (c *coder) check(holds bool) bool {
	if !holds && c.fault == nil {
		c.fault = errField
	}
	return holds
}

// finish returns the first fault in reading. A field that nobody asked for is one.
func (c *coder) finish() error {
	c.check(len(c.data) == 0)
	return c.fault
}

// field moves past a field's tag, and reports whether the field is there.
func (c *coder) field(tag protowire.Number, kind protowire.Type, wanted bool) bool {
	if !c.reading {
		if wanted {
			c.data = protowire.AppendTag(c.data, tag, kind)
		}
		return wanted
	}
	found, size := protowire.ConsumeVarint(c.data)
	if size < 0 || found != protowire.EncodeTag(tag, kind) {
		return false
	}
	c.data = c.data[size:]
	return true
}

func (c *coder) skip(size int) {
	if c.check(size >= 0) {
		c.data = c.data[size:]
	}
}

// The next two write what they are given, and return that or what they read.

func (c *coder) varint(tag protowire.Number, n uint64) uint64 {
	switch {
	case !c.field(tag, protowire.VarintType, n != 0):
	case c.reading:
		read, size := protowire.ConsumeVarint(c.data)
		c.skip(size)
		return read
	default:
		c.data = protowire.AppendVarint(c.data, n)
	}
	return n
}

// bytes returns a part of the value being read, which dies with its transaction.
func (c *coder) bytes(tag protowire.Number, b []byte) []byte {
	switch {
	case !c.field(tag, protowire.BytesType, len(b) > 0):
	case c.reading:
		read, size := protowire.ConsumeBytes(c.data)
		c.skip(size)
		return read
	default:
		c.data = protowire.AppendBytes(c.data, b)
	}
	return b
}

// set stores what was read. While writing, the value may be shared with other goroutines.
func set[T any](c *coder, field *T, value T) {
	if c.reading {
		*field = value
	}
}

func natural[T ~int | ~int64 | ~uint8](c *coder, tag protowire.Number, field *T, most int64) {
	if n := c.varint(tag, uint64(*field)); c.check(n <= uint64(most)) {
		set(c, field, T(n))
	}
}

func signed[T ~int | ~int64](c *coder, tag protowire.Number, field *T) {
	set(c, field, T(protowire.DecodeZigZag(c.varint(tag, protowire.EncodeZigZag(int64(*field))))))
}

// choice is for an enumeration with so many values.
func choice[T ~uint8](c *coder, tag protowire.Number, field *T, values int) {
	natural(c, tag, field, int64(values-1))
}

func text[T ~string](c *coder, tag protowire.Number, field *T) {
	if b := c.bytes(tag, []byte(*field)); c.reading {
		*field = T(b)
	}
}

// optional takes two tags: its own says whether there is a value, and the next holds that.
func optional[T any](c *coder, tag protowire.Number, field **T, value func(protowire.Number, *T)) {
	given := *field != nil
	if c.flag(tag, &given); given {
		set(c, field, new(T))
		value(tag+1, *field)
	}
}

func (c *coder) count(tag protowire.Number, field *int) { natural(c, tag, field, math.MaxInt) }

func (c *coder) flag(tag protowire.Number, field *bool) {
	set(c, field, protowire.DecodeBool(c.varint(tag, protowire.EncodeBool(*field))))
}

func (c *coder) float(tag protowire.Number, field *float64) {
	set(c, field, math.Float64frombits(c.varint(tag, math.Float64bits(*field))))
}

// lastTime keeps a stored time within the years that RFC 3339 can write.
var lastTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC).UnixMilli()

// time keeps milliseconds since 1970.
func (c *coder) time(tag protowire.Number, field *time.Time) {
	ms := max(field.UnixMilli(), 0)
	if natural(c, tag, &ms, lastTime); ms != 0 {
		set(c, field, time.UnixMilli(ms).UTC())
	}
}

func (c *coder) id(tag protowire.Number, field *game.ID) {
	var b []byte
	if !field.IsZero() {
		b = field[:]
	}
	if b = c.bytes(tag, b); b != nil && c.check(len(b) == len(field)) {
		set(c, field, game.ID(b))
	}
}

// position keeps the number of pits, the side to move, then each side's pits and
// store, all as varints within one field.
func (c *coder) position(tag protowire.Number, p *game.Position) {
	var b []byte
	if !c.reading {
		b = append(make([]byte, 0, 64), byte(p.Pits), byte(p.Turn))
		for _, side := range game.Sides {
			for _, seeds := range p.Rows[side][:p.Pits] {
				b = protowire.AppendVarint(b, uint64(seeds))
			}
			b = protowire.AppendVarint(b, uint64(p.Stores[side]))
		}
	}
	if b = c.bytes(tag, b); !c.reading {
		return
	}
	upTo := func(most int) int {
		n, size := protowire.ConsumeVarint(b)
		if !c.check(size > 0 && n <= uint64(most)) {
			return 0
		}
		b = b[size:]
		return int(n)
	}
	p.Pits, p.Turn = upTo(game.MaxPits), game.Side(upTo(int(game.North)))
	readBoard(p, upTo)
	c.check(p.Pits > 0 && len(b) == 0)
}

// readBoard takes each side's pits and store from a source of bounded numbers.
func readBoard(p *game.Position, upTo func(most int) int) {
	left := game.MaxSeeds
	for _, side := range game.Sides {
		for i := range p.Pits {
			p.Rows[side][i] = int16(upTo(left))
			left -= int(p.Rows[side][i])
		}
		p.Stores[side] = upTo(left)
		left -= p.Stores[side]
	}
}
