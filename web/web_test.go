package web

import (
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

func TestTheWholeClientIsUnder60KBCompressed(t *testing.T) {
	handler, total := Handler(), 0
	for _, url := range Paths() {
		response := get(handler, url, "Accept-Encoding", "gzip")
		if response.Code != http.StatusOK {
			t.Fatalf("%s: status %d", url, response.Code)
		}
		total += response.Body.Len()
	}
	t.Logf("%d files, %d bytes as served", len(Paths()), total)
	if total >= 60_000 {
		t.Errorf("the client is %d bytes compressed", total)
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
	for url, want := range map[string]int{"/static/main.js": http.StatusNotModified, "/static/app.js": http.StatusOK} {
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
