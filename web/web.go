// Package web serves the embedded browser client.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed static
var static embed.FS

// contentSecurityPolicy admits this server's own files and API, and nothing inline.
// Trusted Types with no policy make the browser refuse to parse any string as HTML.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

const indexFile = "static/index.html"

// Paths lists the URL paths that Handler serves.
func Paths() []string { return slices.Sorted(maps.Keys(readFiles())) }

// Handler serves the page at / and its files under /static/.
func Handler() http.Handler {
	files := readFiles()
	preload := preloadHeader(files)

	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, ok := files[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		// Always revalidated, so that an upgrade never mixes old modules with new.
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", file.etag)
		if file.name == indexFile {
			header.Set("Link", preload)
		}
		http.ServeContent(w, r, file.name, time.Time{}, bytes.NewReader(file.content))
	}))
}

type file struct {
	name    string
	content []byte
	etag    string
}

// readFiles returns the embedded files by URL path.
var readFiles = sync.OnceValue(func() map[string]file {
	files := map[string]file{}
	err := fs.WalkDir(static, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := static.ReadFile(name)
		if err != nil {
			return err
		}
		url := "/" + name
		if name == indexFile {
			url = "/"
		}
		// The tag is weak because it stands for the compressed forms as well.
		sum := sha256.Sum256(content)
		files[url] = file{name: name, content: content, etag: fmt.Sprintf(`W/"%x"`, sum[:12])}
		return nil
	})
	if err != nil {
		panic(err) // embedded files cannot fail to read
	}
	return files
})

// preloadHeader lists every module, so that a browser fetches them all at once
// instead of finding them one level of imports at a time.
func preloadHeader(files map[string]file) string {
	var links []string
	for _, file := range files {
		if path.Ext(file.name) == ".js" {
			links = append(links, "<"+file.name+">; rel=modulepreload")
		}
	}
	return strings.Join(links, ", ")
}
