package handlers

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"kalah/game"
)

// Origins are the other sites whose pages may call the API. The zero Origins are none.
type Origins struct{ sites []string }

// ParseOrigins reads sites such as https://example.com, or * for every site.
func ParseOrigins(listed []string) (origins Origins, _ error) {
	for _, site := range listed {
		site = strings.ToLower(strings.TrimSuffix(strings.TrimSpace(site), "/"))
		// Browsers leave the scheme's default port out of Origin.
		if scheme, _, _ := strings.Cut(site, "://"); scheme == "https" {
			site = strings.TrimSuffix(site, ":443")
		} else if scheme == "http" {
			site = strings.TrimSuffix(site, ":80")
		}
		if site != "*" && (strings.Contains(site, "*") || http.NewCrossOriginProtection().AddTrustedOrigin(site) != nil) {
			return origins, fmt.Errorf("the CORS origin %q is not a scheme and one host, as in https://example.com, or *", site)
		}
		origins.sites = append(origins.sites, site)
	}
	return origins, nil
}

// guards let these sites' pages call the API, and keep every other site from
// using its visitors' browsers to change things here.
func (o Origins) guards() (guards []echo.MiddlewareFunc) {
	// Echo takes an empty list to mean every origin.
	if len(o.sites) > 0 {
		guards = append(guards, middleware.CORSWithConfig(middleware.CORSConfig{
			AllowOrigins:  o.sites,
			AllowHeaders:  []string{echo.HeaderAuthorization, echo.HeaderContentType, "Last-Event-ID"},
			ExposeHeaders: []string{echo.HeaderLocation, echo.HeaderRetryAfter, echo.HeaderXRequestID},
			MaxAge:        3600,
		}))
	}
	if slices.Contains(o.sites, "*") {
		return guards
	}
	protection := http.NewCrossOriginProtection()
	for _, site := range o.sites {
		_ = protection.AddTrustedOrigin(site) // ParseOrigins has tried it
	}
	return append(guards, func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if protection.Check(c.Request()) != nil {
				return game.Refuse(game.Forbidden, "Pages on other sites may not change anything here. The operator can allow yours with --cors-origins.")
			}
			return next(c)
		}
	})
}
