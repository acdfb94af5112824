package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// bbolt trusts every page but its two meta pages, so one wrong bit can make it
// overwrite pages that are in use. Its own Tx.Check follows the same pointers
// unchecked, on a goroutine whose faults nobody can recover. This file therefore
// reads the pages itself, and accepts only what bbolt would have written.

// pageUse is what a page is for.
type pageUse uint8

const (
	unclaimed pageUse = iota
	inUse
	listedFree
)

// pageMap is one transaction's view of the file, with the use of each page.
type pageMap struct {
	file     io.ReaderAt
	pageSize uint64
	metas    []byte // both meta pages, as a copy of this transaction has them
	uses     []pageUse
	buffers  []page // to read into, so that a walk leaves no garbage
}

// mapPages begins a pageMap, which check completes without the transaction.
func mapPages(tx *bolt.Tx, file io.ReaderAt) (*pageMap, error) {
	pageSize := tx.DB().Info().PageSize
	metas, err := metaPagesOf(tx, pageSize)
	return &pageMap{file: file, pageSize: uint64(pageSize), metas: metas, uses: make([]pageUse, tx.Size()/int64(pageSize))}, err
}

// check walks the whole tree and the freelist, and gives every page one use.
func (m *pageMap) check() error {
	m.uses[0], m.uses[1] = inUse, inUse
	meta := metaPage(m.metas)
	if err := m.checkTree(meta.root(), keyRange{}, nil); err != nil || meta.freelist() == noFreelist {
		return err
	}
	if err := m.checkFreelist(meta.freelist()); err != nil {
		return err
	}
	if lost := slices.Index(m.uses, unclaimed); lost >= 0 {
		return damagedPage(uint64(lost), "is neither in use nor free")
	}
	return nil
}

func damagedPage(id uint64, fault string) error {
	return fmt.Errorf("%w: page %d %s", errDamaged, id, fault)
}

// claim also keeps a walk from going round in circles.
func (m *pageMap) claim(id uint64, use pageUse) error {
	switch {
	case id >= uint64(len(m.uses)):
		return damagedPage(id, "is referred to, but lies beyond the end")
	case m.uses[id] != unclaimed:
		return damagedPage(id, "has two uses")
	}
	m.uses[id] = use
	return nil
}

// read claims and reads a page and its overflow pages.
func (m *pageMap) read(id uint64) (p page, _ error) {
	if last := len(m.buffers) - 1; last >= 0 {
		p, m.buffers = m.buffers[last][:0], m.buffers[:last]
	}
	for next := id; next == id || next <= id+p.overflow(); next++ {
		if err := m.claim(next, inUse); err != nil {
			return nil, err
		}
		start := len(p)
		p = slices.Grow(p, int(m.pageSize))[:start+int(m.pageSize)]
		if _, err := m.file.ReadAt(p[start:], int64(next*m.pageSize)); err != nil {
			return nil, err
		}
		if p.id() != id {
			return nil, damagedPage(id, "has another page's number")
		}
	}
	return p, nil
}

func (m *pageMap) checkFreelist(id uint64) error {
	p, err := m.read(id)
	if err != nil {
		return err
	}
	count, list := p.count(), p[headerSize:]
	if count == longFreelist {
		count, list = native.Uint64(list), list[8:]
	}
	if p.kind() != freelistPage || count > uint64(len(list)/8) {
		return damagedPage(id, "is not a freelist")
	}
	for free := range slices.Chunk(list[:count*8], 8) {
		if err := m.claim(native.Uint64(free), listedFree); err != nil {
			return err
		}
	}
	return nil
}

// checkTree checks a page and all below it. The tree that holds the buckets has
// no name.
func (m *pageMap) checkTree(id uint64, keys keyRange, bucket []byte) error {
	p, err := m.read(id)
	if err != nil {
		return err
	}
	defer func() { m.buffers = append(m.buffers, p) }()

	end, err := p.checkElements(keys, bucket == nil)
	if err != nil {
		return damagedPage(id, err.Error())
	}
	// No later element vouches for the size of the last one.
	if padding := p[end:]; uint64(len(padding)) >= m.pageSize || bytes.Count(padding, []byte{0}) != len(padding) ||
		p.kind() == leafPage && p.count() > 0 && p.element(p.count()-1).overruns(bucket) {
		return damagedPage(id, "does not end where it says")
	}
	if p.kind() == leafPage && bucket != nil {
		return nil
	}
	for i := range p.count() {
		e, above := p.element(i), keys.above
		if i+1 < p.count() {
			above = p.element(i + 1).key
		}
		if p.kind() == branchPage {
			err = m.checkTree(e.child, keyRange{e.key, above}, bucket)
		} else {
			err = m.checkBucket(id, e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkBucket checks a bucket that is listed on the given page.
func (m *pageMap) checkBucket(listedOn uint64, e element) error {
	if len(e.value) >= bucketHeaderSize {
		root, inline := native.Uint64(e.value), page(e.value[bucketHeaderSize:])
		if root != 0 && len(inline) == 0 {
			return m.checkTree(root, keyRange{}, e.key)
		}
		if root == 0 && len(inline) >= headerSize && inline.id() == 0 && inline.kind() == leafPage && inline.overflow() == 0 {
			if end, err := inline.checkElements(keyRange{}, false); err == nil && end == uint64(len(inline)) {
				return nil
			}
		}
	}
	return damagedPage(listedOn, "holds a bucket that cannot be read")
}

// checkNoCommitIsLost looks at a meta page that bbolt has passed over. bbolt
// takes one with a wrong checksum for a commit that a power cut tore, and goes
// back to the commit before. But a page that is one bit from valid was written
// whole, so its commit may have been acknowledged.
func (m *pageMap) checkNoCommitIsLost() error {
	for id := range uint64(2) {
		p := make(metaPage, metaPageEnd)
		if _, err := m.file.ReadAt(p, int64(id*m.pageSize)); err != nil {
			return err
		}
		for bit := headerSize * 8; bit < metaPageEnd*8; bit++ {
			mended := metaPage(bytes.Clone(p))
			mended[bit/8] ^= 1 << (bit % 8)
			if mended.valid() && mended.txID() > metaPage(m.metas).txID() {
				return damagedPage(id, "records the last commit, and has a wrong checksum")
			}
		}
	}
	return nil
}

// metaPagesOf returns the first two pages of a copy of the transaction. Those
// in the file will not do, as later commits overwrite them.
func metaPagesOf(tx *bolt.Tx, pageSize int) ([]byte, error) {
	head := make(prefix, 0, 2*pageSize)
	if _, err := tx.WriteTo(&head); !errors.Is(err, io.ErrShortWrite) {
		return nil, err
	}
	return head, nil
}

// prefix takes bytes until its capacity is reached.
type prefix []byte

func (p *prefix) Write(chunk []byte) (int, error) {
	if len(*p) == cap(*p) {
		return 0, io.ErrShortWrite
	}
	*p = append(*p, chunk...)
	return len(chunk), nil
}
