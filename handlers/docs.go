package handlers

import (
	"embed"
	"io/fs"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"
	swaggerui "github.com/swaggo/files/v2"

	"kalah/web"
)

// explorerFiles include a generated copy of the root's openapi.yaml, which go:embed cannot reach.
//
//go:embed explorer
var explorerFiles embed.FS

// explorerPolicy keeps the explorer to this server. Swagger UI styles inline.
const explorerPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'"

// explorer has a route for each of its files. The rest of Swagger UI's are left
// out: they include a start page that loads a demonstration from the internet.
var explorer = map[string]echo.HandlerFunc{
	"/openapi.yaml":              explorerFile(explorerFiles, "explorer/openapi.yaml"),
	"/docs":                      explorerFile(explorerFiles, "explorer/index.html"),
	"/docs/index.html":           explorerFile(explorerFiles, "explorer/index.html"),
	"/docs/start.js":             explorerFile(explorerFiles, "explorer/start.js"),
	"/docs/swagger-ui.css":       explorerFile(swaggerui.FS, "swagger-ui.css"),
	"/docs/swagger-ui-bundle.js": explorerFile(swaggerui.FS, "swagger-ui-bundle.js"),
	"/docs/favicon-32x32.png":    explorerFile(swaggerui.FS, "favicon-32x32.png"),
}

// routeSite adds what lies outside the API: the client, the explorer and the probes.
func (s *server) routeSite(e *echo.Echo) {
	get := func(path string, h echo.HandlerFunc) { e.Match([]string{http.MethodGet, http.MethodHead}, path, h) }
	client := echo.WrapHandler(web.Handler())
	for _, path := range web.Paths() {
		get(path, client)
	}
	for path, file := range explorer {
		get(path, file)
	}
	get("/healthz", health)
	get("/readyz", s.ready)
}

// explorerFile prepares a file when it is first asked for, so that start-up does not wait.
func explorerFile(files fs.FS, name string) echo.HandlerFunc {
	prepare := sync.OnceValues(func() (*web.Asset, error) {
		content, err := fs.ReadFile(files, name)
		return web.NewAsset(name, content), err
	})
	return func(c echo.Context) error {
		asset, err := prepare()
		if err == nil {
			c.Response().Header().Set(echo.HeaderContentSecurityPolicy, explorerPolicy)
			asset.ServeHTTP(c.Response(), c.Request())
		}
		return err
	}
}
