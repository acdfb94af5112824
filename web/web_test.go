package web

import (
	"mime"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func get(handler http.Handler, url string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, url, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

// compressedSize is what a browser that takes gzip receives for these files.
func compressedSize(t *testing.T, urls []string) (total int) {
	t.Helper()
	handler := Handler()
	for _, url := range urls {
		response := get(handler, url, "Accept-Encoding", "gzip")
		if response.Code != http.StatusOK {
			t.Fatalf("%s: status %d", url, response.Code)
		}
		total += response.Body.Len()
	}
	t.Logf("%d files, %d bytes as served", len(urls), total)
	return total
}

// The browser tests hold the first game to 60 KB, by what a browser really fetches.
func TestTheWholeClientIsUnder100KBCompressed(t *testing.T) {
	if total := compressedSize(t, Paths()); total >= 100_000 {
		t.Errorf("the client is %d bytes compressed", total)
	}
}

func TestOnlyTheFirstScreenIsPreloaded(t *testing.T) {
	links := get(Handler(), "/").Header().Get("Link")
	for _, want := range []string{"<static/board/scatter.js>; rel=modulepreload", "<static/board/board.css>; rel=preload; as=style"} {
		if !strings.Contains(links, want) {
			t.Errorf("%s is missing from %s", want, links)
		}
	}
	for _, later := range []string{"review", "help"} {
		if strings.Contains(links, later) {
			t.Errorf("%s is preloaded: %s", later, links)
		}
	}
}

func TestContentTypesDoNotComeFromTheSystem(t *testing.T) {
	if err := mime.AddExtensionType(".js", "text/plain"); err != nil { // as on many a Windows
		t.Fatal(err)
	}
	handler := Handler()
	if got := get(handler, "/static/main.js").Header().Get("Content-Type"); got != "text/javascript; charset=utf-8" {
		t.Errorf("a module is served as %q", got)
	}
	for url, load := range files() {
		if load().mediaType == "" {
			t.Errorf("%s has no content type", url)
		}
	}
}

func TestThePageForbidsInlineAndForeignCode(t *testing.T) {
	policy := get(Handler(), "/").Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none';") {
		t.Errorf("the policy is %q", policy)
	}
	for _, loose := range []string{"unsafe", "*", ":"} {
		if strings.Contains(policy, loose) {
			t.Errorf("the policy has %q: %s", loose, policy)
		}
	}
}

func TestAnUnchangedFileIsNotSentAgain(t *testing.T) {
	handler := Handler()
	etag := get(handler, "/static/main.js", "Accept-Encoding", "gzip").Header().Get("ETag")
	for url, want := range map[string]int{"/static/main.js": http.StatusNotModified, "/static/router.js": http.StatusOK} {
		if got := get(handler, url, "Accept-Encoding", "gzip", "If-None-Match", etag).Code; got != want {
			t.Errorf("%s with the tag of main.js: status %d, want %d", url, got, want)
		}
	}
}

func TestFoldersAreNotListed(t *testing.T) {
	if got := get(Handler(), "/static/").Code; got != http.StatusNotFound {
		t.Errorf("status %d, want 404", got)
	}
}
