package handlers

import (
	"compress/gzip"
	"io"
	"regexp"
	"strings"
	"testing"
)

func TestTheExplorerNeedsOnlyThisServer(t *testing.T) {
	guest := newSite(t).guest()
	page := guest.get("/docs/").want(200)
	contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'", "connect-src 'self'")
	var types []string
	for _, file := range regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page.body, -1) {
		types = append(types, guest.get(file[1]).want(200).header.Get("Content-Type"))
	}
	const script = "text/javascript; charset=utf-8"
	equal(t, "its files", types, []string{"text/css; charset=utf-8", "image/png", script, script})
	guest.get("/docs/swagger-initializer.js").refused(404, "not_found")
}

func TestTheExplorerIsCompressedAndCached(t *testing.T) {
	const path = "/docs/swagger-ui.css"
	guest := newSite(t).guest()
	plain := guest.with("Accept-Encoding", "br, gzip;q=0").get(path).want(200)
	packed := guest.with("Accept-Encoding", "br, gzip;q=0.5").get(path).want(200)
	equal(t, "the encoding", packed.header.Get("Content-Encoding"), "gzip")
	equal(t, "it is a third of the size", len(packed.body) < len(plain.body)/3, true)
	unpacker, err := gzip.NewReader(strings.NewReader(packed.body))
	must(t, err)
	unpacked, err := io.ReadAll(unpacker)
	must(t, err)
	equal(t, "it unpacks to the file", string(unpacked) == plain.body, true)

	cached := guest.with("If-None-Match", packed.header.Get("ETag"))
	cached.get(path).want(304)
	cached.get("/docs/start.js").want(200)
}
