// Package web serves the embedded browser client.
package web

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// contentSecurityPolicy admits this server's own files and API, and nothing inline.
// Trusted Types with no policy make the browser refuse to parse any string as HTML.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

// firstModules are the page's entry point and the screen that nearly every visit opens.
var firstModules = []string{"/static/main.js", "/static/screens/play/play.js"}

// Paths lists the URL paths that Handler serves.
func Paths() []string { return slices.Sorted(maps.Keys(files())) }

// Handler serves the page at / and its files under /static/.
func Handler() http.Handler {
	preload := sync.OnceValue(preloadHeader)

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		load, ok := files()[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		if r.URL.Path == "/" {
			header.Set("Link", preload())
		}
		load().ServeHTTP(w, r)
	})
}

// preloadHeader lists what the first screen needs, so that a browser fetches it all at once
// instead of finding it one level of imports at a time. The links are relative, as the page's are.
func preloadHeader() string {
	var links []string
	for _, url := range withDependencies(firstModules) {
		relation := "modulepreload"
		if strings.HasSuffix(url, ".css") {
			relation = "preload; as=style"
		}
		links = append(links, "<"+url[1:]+">; rel="+relation)
	}
	return strings.Join(links, ", ")
}
