package admin

import (
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"kalah/ai"
	"kalah/game"
	"kalah/game/service"
	"kalah/handlers"
	"kalah/storage"
)

// Metrics gathers the reports of the routes, the engine and the store.
type Metrics struct {
	registry *prometheus.Registry

	requests      *prometheus.HistogramVec
	searches      *prometheus.HistogramVec
	nodes         *prometheus.CounterVec
	commits       prometheus.Histogram
	changes       prometheus.Counter
	failedCommits prometheus.Counter
}

// NewMetrics returns empty metrics.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	seconds := []float64{.0002, .001, .005, .02, .05, .2, .5, 1, 1.2, 5, 10, 30}
	return &Metrics{
		registry: registry,
		requests: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "kalah_request_duration_seconds", Help: "Time to answer a request.", Buckets: seconds,
		}, []string{"method", "route", "status"}),
		searches: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "kalah_search_duration_seconds", Help: "Time of a search, and whether it ended in a proof.", Buckets: seconds,
		}, []string{"kind", "exact"}),
		nodes: add.NewCounterVec(prometheus.CounterOpts{
			Name: "kalah_search_nodes_total", Help: "Positions searched.",
		}, []string{"kind"}),
		commits: add.NewHistogram(prometheus.HistogramOpts{
			Name: "kalah_commit_duration_seconds", Help: "Time of a commit, its syncs included.", Buckets: seconds,
		}),
		changes: add.NewCounter(prometheus.CounterOpts{
			Name: "kalah_commit_changes_total", Help: "Changes committed. Many may share a commit.",
		}),
		failedCommits: add.NewCounter(prometheus.CounterOpts{
			Name: "kalah_commit_failures_total", Help: "Commits that the disk refused.",
		}),
	}
}

// ObserveRequest counts a request.
func (m *Metrics) ObserveRequest(report handlers.RequestReport) {
	m.requests.WithLabelValues(report.Method, report.Route, strconv.Itoa(report.Status)).Observe(report.Elapsed.Seconds())
}

// ObserveSearch counts a search.
func (m *Metrics) ObserveSearch(report ai.Report) {
	m.searches.WithLabelValues(report.Kind, strconv.FormatBool(report.Exact)).Observe(report.Elapsed.Seconds())
	m.nodes.WithLabelValues(report.Kind).Add(float64(report.Nodes))
}

// ObserveCommit counts a commit.
func (m *Metrics) ObserveCommit(report storage.CommitReport) {
	if report.Failed {
		m.failedCommits.Inc()
		return
	}
	m.commits.Observe(report.Elapsed.Seconds())
	m.changes.Add(float64(report.Changes))
}

// Watch adds the gauges, which are read at each scrape.
func (m *Metrics) Watch(engine *ai.Engine, useCases *service.Service, store *storage.Store) {
	gauge := func(name, help string, labels prometheus.Labels, read func() int) {
		promauto.With(m.registry).NewGaugeFunc(
			prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels},
			func() float64 { return float64(read()) })
	}
	gauge("kalah_streams_open", "Open event streams and waits.", nil, useCases.Watchers)
	gauge("kalah_searches_running", "Searches that have a thread.", nil, func() int {
		running, _ := engine.Load()
		return running
	})
	gauge("kalah_searches_waiting", "Searches that wait for a thread.", nil, func() int {
		_, waiting := engine.Load()
		return waiting
	})
	gauge("kalah_data_bytes", "The pages of kalah.db, free ones included.", nil, func() int { return int(store.Usage().File) })
	gauge("kalah_data_free_bytes", "The free pages of kalah.db.", nil, func() int { return int(store.Usage().Free) })
	gauge("kalah_disk_room_bytes", "What can be stored before new games are refused.", nil, func() int { return int(store.Usage().Room) })
	for _, rule := range game.Rules {
		gauge("kalah_endgame_table_seeds", "Seeds in play up to which the endgame table is ready.",
			prometheus.Labels{"rule": rule.String()}, func() int { return engine.TableSeeds(rule) })
	}
}
