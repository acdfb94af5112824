package endgame

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"kalah/ai/packed"
	"kalah/game"
)

// cacheFormat rises whenever Index, the floors or the meaning of a code changes.
const cacheFormat = 2

// cache keeps one file for each layer, so that tables of many sizes share them.
// A file is a header line that says what it holds, then the codes.
type cache struct {
	dir     string
	rule    game.Rule
	bits    uint64
	log     *slog.Logger
	pending chan func() error
	saved   chan struct{}
}

func openCache(dir string, rule game.Rule, bits uint64, log *slog.Logger) *cache {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	c := &cache{dir: dir, rule: rule, bits: bits, log: log, pending: make(chan func() error, MaxSeeds), saved: make(chan struct{})}
	go func() {
		defer close(c.saved)
		for save := range c.pending {
			if err := save(); err != nil {
				log.Warn("cannot cache endgame tables; they will be built again next time", "error", err)
				return
			}
		}
	}()
	return c
}

// close waits for the layers that are still being written.
func (c *cache) close() {
	close(c.pending)
	<-c.saved
}

func (c *cache) path(seeds int) string {
	return filepath.Join(c.dir, fmt.Sprintf("%dpits-%s-%dbit-%02d.endgame", packed.Pits, c.rule, c.bits, seeds))
}

func (c *cache) header(seeds int, layer []byte) []byte {
	return fmt.Appendf(nil, "kalah endgame format=%d pits=%d rule=%s bits=%d seeds=%d crc32=%08x\n",
		cacheFormat, packed.Pits, c.rule, c.bits, seeds, crc32.ChecksumIEEE(layer))
}

// load reports whether it has filled the layer from an intact file.
func (c *cache) load(seeds int, layer []byte) bool {
	if c.dir == "" {
		return false
	}
	err := c.read(seeds, layer)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.log.Warn("rebuilding an endgame table that cannot be read", "file", c.path(seeds), "error", err)
	}
	return err == nil
}

func (c *cache) read(seeds int, layer []byte) error {
	file, err := os.Open(c.path(seeds))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	header := make([]byte, len(c.header(seeds, nil)))
	for _, part := range [][]byte{header, layer} {
		if _, err := io.ReadFull(file, part); err != nil {
			return err
		}
	}
	if !bytes.Equal(header, c.header(seeds, layer)) {
		return errors.New("its header or checksum is wrong")
	}
	return nil
}

// saveLater writes the layer while the next one is built.
func (c *cache) saveLater(seeds int, layer []byte) {
	if c.dir == "" {
		return
	}
	c.pending <- func() error {
		if err := os.MkdirAll(c.dir, 0o700); err != nil {
			return err
		}
		c.removeUnfinished(seeds)
		return atomic.WriteFile(c.path(seeds), io.MultiReader(bytes.NewReader(c.header(seeds, layer)), bytes.NewReader(layer)))
	}
}

// removeUnfinished deletes what a killed process left of this layer: the
// temporary file of an atomic write is the final name with a suffix.
func (c *cache) removeUnfinished(seeds int) {
	name := filepath.Base(c.path(seeds))
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		if suffix, ok := strings.CutPrefix(entry.Name(), name); ok && suffix != "" {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}
