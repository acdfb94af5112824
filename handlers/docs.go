package handlers

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"

	"github.com/labstack/echo/v4"
	swaggerui "github.com/swaggo/files/v2"

	"kalah/handlers/wire"
	"kalah/web"
)

//go:embed explorer/index.html explorer/start.js
var explorerPage embed.FS

// openAPI is a generated copy of the root's openapi.yaml, which go:embed cannot reach.
//
//go:embed explorer/openapi.yaml
var openAPI []byte

// explorerPolicy keeps the explorer to this server. Swagger UI styles inline.
const explorerPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'"

// routeSite adds what lies outside the API: the client, the docs and the probe.
func (s *server) routeSite(e *echo.Echo) {
	client, explorer := echo.WrapHandler(web.Handler()), explorer()
	reads := []string{http.MethodGet, http.MethodHead}
	for _, path := range web.Paths() {
		e.Match(reads, path, client)
	}
	e.Match(reads, "/docs", explorer)
	e.Match(reads, "/docs/:file", explorer)
	e.Match(reads, "/openapi.yaml", specification)
	e.Match(reads, "/healthz", health)
}

// explorer serves Swagger UI. Only these of its files are served: the rest
// include a start page that loads a demonstration from the internet.
func explorer() echo.HandlerFunc {
	own := echo.MustSubFS(explorerPage, "explorer")
	sources := map[string]fs.FS{
		"index.html": own, "start.js": own,
		"swagger-ui.css": swaggerui.FS, "swagger-ui-bundle.js": swaggerui.FS, "favicon-32x32.png": swaggerui.FS,
	}
	return func(c echo.Context) error {
		name := cmp.Or(c.Param("file"), "index.html")
		if sources[name] == nil {
			return echo.ErrNotFound
		}
		c.Response().Header().Set(echo.HeaderContentSecurityPolicy, explorerPolicy)
		return echo.StaticFileHandler(name, sources[name])(c)
	}
}

func specification(c echo.Context) error {
	return send(c, http.StatusOK, "application/yaml", openAPI)
}

// @Summary	Check that the server is up
// @ID			health
// @Tags		service
// @Success	200	{object}	wire.Health	"It is"
// @Router		/healthz [get]
func health(c echo.Context) error { return answer(c, http.StatusOK, &wire.Health{Status: "ok"}) }
