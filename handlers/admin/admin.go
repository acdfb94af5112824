// Package admin serves the operator's port: metrics, profiles and backups. It
// has no authentication, so it must be reachable only by operators.
package admin

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"kalah/handlers/ports"
	"kalah/storage"
)

// stalled is how long a client may leave a request or a backup unattended.
const stalled = 30 * time.Second

// New returns an HTTP server that has yet to be started.
func New(metrics *Metrics, store *storage.Store, hosts ports.Hosts, log *slog.Logger) *http.Server {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(metrics.registry, promhttp.HandlerOpts{}))
	routes.Handle("GET /backup", backup(store, log))
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/symbol", pprof.Symbol)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "/metrics\n/backup\n/debug/pprof/\n")
	})
	return &http.Server{
		Handler: forOperators(routes, hosts), ReadHeaderTimeout: stalled, IdleTimeout: 4 * stalled,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

// forOperators keeps out the pages of other sites, which an operator's own
// browser could otherwise bring to this port.
func forOperators(routes http.Handler, hosts ports.Hosts) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch site := r.Header.Get("Sec-Fetch-Site"); {
		case !hosts.Admit(r.Host, false):
			http.Error(w, "This port does not answer to that host name. Use its IP address, or allow the name with --allowed-hosts.", http.StatusForbidden)
		case site == "cross-site" || site == "same-site":
			http.Error(w, "Pages on other sites may not use this port. Type its address instead.", http.StatusForbidden)
		default:
			routes.ServeHTTP(w, r)
		}
	}
}

func backup(store *storage.Store, log *slog.Logger) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			return // a copy is too much work for an answer that leaves it out
		}
		begun := false
		err := store.Backup(func(size int64) io.Writer {
			begun = true
			w.Header().Set("Content-Type", "application/octet-stream")
			w.Header().Set("Content-Disposition", `attachment; filename="`+storage.FileName+`"`)
			// With the length announced, a client notices a copy that is cut short.
			w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
			return impatientWriter{w}
		})
		if err == nil {
			log.Info("sent a backup")
			return
		}
		log.Error("the backup failed", "error", err)
		if !begun {
			http.Error(w, "The backup failed: "+err.Error(), http.StatusServiceUnavailable)
		}
	}
}

// impatientWriter drops a receiver that stops reading, however long the whole takes.
type impatientWriter struct{ http.ResponseWriter }

func (w impatientWriter) Write(chunk []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stalled)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(chunk)
}
