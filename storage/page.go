package storage

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"math"

	"kalah/game"
)

// This is how bbolt lays out a page. The numbers are in the machine's byte order,
// and each is shown with its size in bytes.
//
//	page:            id 8 | kind 2 | count 2 | overflow pages 4 | elements | keys and values | zeros
//	branch element:  offset to the key 4 | key's size 4 | child's page 8
//	leaf element:    is a bucket 4 | offset to the key 4 | key's size 4 | value's size 4
//	bucket's value:  root page 8 | sequence 8 | if the root is 0, a leaf page without the zeros
//	freelist's page: the header, then 8 for each free page
const (
	headerSize       = 16
	elementSize      = 16
	bucketHeaderSize = 16

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10

	// longFreelist in a freelist's count says that the real count comes first.
	longFreelist = 0xffff
	// noFreelist in a meta page says that the freelist was not written.
	noFreelist = math.MaxUint64
)

var native = binary.NativeEndian

// page is a page with its overflow pages.
type page []byte

func (p page) id() uint64       { return native.Uint64(p) }
func (p page) kind() uint16     { return native.Uint16(p[8:]) }
func (p page) count() uint64    { return uint64(native.Uint16(p[10:])) }
func (p page) overflow() uint64 { return p.number(12) }

// number widens a 4-byte field, so that sums of damaged ones cannot wrap around.
func (p page) number(at uint64) uint64 { return uint64(native.Uint32(p[at:])) }

// metaPage is page 0 or 1, which bbolt's commits write in turn. After the header:
//
//	magic 4 | version 4 | page size 4 | flags 4 | root page 8 | sequence 8 |
//	freelist's page 8 | pages 8 | transaction 8 | FNV-1a of all these 8
type metaPage []byte

const metaPageEnd = headerSize + 64

func (p metaPage) root() uint64     { return native.Uint64(p[headerSize+16:]) }
func (p metaPage) freelist() uint64 { return native.Uint64(p[headerSize+32:]) }
func (p metaPage) txID() uint64     { return native.Uint64(p[headerSize+48:]) }

func (p metaPage) valid() bool {
	sum := fnv.New64a()
	_, _ = sum.Write(p[headerSize : metaPageEnd-8])
	return sum.Sum64() == native.Uint64(p[metaPageEnd-8:])
}

// keyRange is what a branch says of a child: its first key, and a key above all
// of its keys. Either is nil where there is no such bound.
type keyRange struct{ first, above []byte }

// element is an entry of a branch or a leaf.
type element struct {
	key, value []byte
	child      uint64
}

// span returns where an element's key begins, where its value begins, and where that ends.
func (p page) span(i uint64) (key, value, end uint64) {
	at := headerSize + i*elementSize
	if p.kind() == branchPage {
		key = at + p.number(at)
		return key, key + p.number(at+4), key + p.number(at+4)
	}
	key = at + p.number(at+4)
	value = key + p.number(at+8)
	return key, value, value + p.number(at+12)
}

// element needs checkElements to have passed.
func (p page) element(i uint64) element {
	key, value, end := p.span(i)
	return element{p[key:value], p[value:end], native.Uint64(p[headerSize+i*elementSize+8:])}
}

// checkElements checks that each element begins where the one before it ends,
// and that the keys ascend within their range. It returns where the last ends.
func (p page) checkElements(keys keyRange, holdsBuckets bool) (end uint64, _ error) {
	end = headerSize + p.count()*elementSize
	isLeaf, isRoot := p.kind() == leafPage, keys.first == nil
	if !isLeaf && p.kind() != branchPage || end > uint64(len(p)) || p.count() == 0 && (!isLeaf || !isRoot) {
		return 0, errors.New("has a wrong header")
	}
	var bucketFlag uint64
	if holdsBuckets {
		bucketFlag = 1
	}
	var previous []byte
	for i := range p.count() {
		key, value, next := p.span(i)
		if key != end || next > uint64(len(p)) || isLeaf && p.number(headerSize+i*elementSize) != bucketFlag {
			return 0, errors.New("has a wrong element")
		}
		if bytes.Compare(previous, p[key:value]) >= 0 || i == 0 && !isRoot && !bytes.Equal(p[key:value], keys.first) {
			return 0, errors.New("has a key out of order")
		}
		previous, end = p[key:value], next
	}
	if keys.above != nil && bytes.Compare(previous, keys.above) >= 0 {
		return 0, errors.New("has a key out of order")
	}
	return end, nil
}

// keySizes has the size of the keys in every table but the meta bucket.
var keySizes = map[string]int{
	"games": len(key{}), "players": len(key{}), "records": len(key{}), "clocks": len(key{}), "erasing": len(key{}),
	"tokens": sha256.Size, "seats": 2*len(key{}) + 1,
	"passes": sha256.Size, "secrets": len(key{}) + sha256.Size,
	"rooms": game.RoomCodeLength, "members": game.RoomCodeLength + len(key{}), "memberships": len(key{}) + game.RoomCodeLength,
}

// overruns reports whether a leaf's last element has run on into the zeros after
// it. For a value that shows when its checksum is right for a shorter one.
func (e element) overruns(bucket []byte) bool {
	if size, fixed := keySizes[string(bucket)]; fixed && len(e.key) != size {
		return true
	}
	if string(bucket) == "tokens" {
		return len(e.value) != len(key{}) // these have no checksum
	}
	shortest := len(bytes.TrimRight(e.value, "\x00"))
	for size := shortest; size < len(e.value) && shortest > 0; size++ {
		if _, err := unseal(e.value[:size]); err == nil {
			_, err = unseal(e.value)
			return err != nil
		}
	}
	return false
}
