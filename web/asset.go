package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"time"
)

// mediaTypes are fixed here because the system's registry can be wrong, as Windows'
// often is for scripts, and a browser refuses a script of the wrong type.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".png":  "image/png",
	".svg":  "image/svg+xml",
	".yaml": "application/yaml",
}

// takesGzip finds gzip in an Accept-Encoding header, unless its weight is zero.
var takesGzip = regexp.MustCompile(`(?i)\bgzip\s*($|,|;\s*q=[0.]*[1-9])`)

// Asset is an embedded file, ready to be served. It is compressed once, because a
// compressor for each response would let slow readers hold a megabyte each.
type Asset struct {
	content, gzipped []byte
	mediaType, etag  string
}

// NewAsset prepares a file, whose name gives its type.
func NewAsset(name string, content []byte) *Asset {
	var gzipped bytes.Buffer
	// Neither a valid level nor writing to memory can fail.
	compressor, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	// The tag is weak because it stands for the compressed form as well.
	sum := sha256.Sum256(content)
	return &Asset{content: content, gzipped: gzipped.Bytes(), mediaType: mediaTypes[path.Ext(name)], etag: fmt.Sprintf(`W/"%x"`, sum[:12])}
}

// Content returns the file, which must not be changed.
func (a *Asset) Content() []byte { return a.content }

func (a *Asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, content := w.Header(), a.content
	header.Set("Content-Type", a.mediaType)
	// Cached but always revalidated, so that an upgrade never mixes old files with new.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", a.etag)
	header.Add("Vary", "Accept-Encoding")
	if len(a.gzipped) < len(content) && r.Header.Get("Range") == "" && takesGzip.MatchString(r.Header.Get("Accept-Encoding")) {
		header.Set("Content-Encoding", "gzip")
		content = a.gzipped
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
