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

	"kalah/game"
)

// cacheFormat rises whenever Index or the meaning of an entry changes.
const cacheFormat = 1

// cache keeps one file for each layer, so that tables of every size share them.
// A file is a header line that says what it holds, then a byte for each position.
type cache struct {
	dir     string
	rule    game.Rule
	log     *slog.Logger
	pending chan func() error
	saved   chan struct{}
}

func openCache(dir string, rule game.Rule, log *slog.Logger) *cache {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	c := &cache{dir: dir, rule: rule, log: log, pending: make(chan func() error, MaxSeeds), saved: make(chan struct{})}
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
	return filepath.Join(c.dir, fmt.Sprintf("%s-%02d.endgame", c.rule, seeds))
}

func (c *cache) header(seeds int, layer []byte) []byte {
	return fmt.Appendf(nil, "kalah endgame format=%d rule=%s seeds=%d crc32=%08x\n",
		cacheFormat, c.rule, seeds, crc32.ChecksumIEEE(layer))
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
