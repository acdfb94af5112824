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

// guardOrigins lets the listed sites' pages call the API, and keeps every other
// site from using its visitors' browsers to change things here.
func guardOrigins(listed []string) (guards []echo.MiddlewareFunc, _ error) {
	protection := http.NewCrossOriginProtection()
	var origins []string
	for _, origin := range listed {
		origin = strings.ToLower(strings.TrimSuffix(strings.TrimSpace(origin), "/"))
		if origin != "*" && (strings.Contains(origin, "*") || protection.AddTrustedOrigin(origin) != nil) {
			return nil, fmt.Errorf("the CORS origin %q is not a scheme and one host, as in https://example.com, or *", origin)
		}
		origins = append(origins, origin)
	}

	// Echo takes an empty list to mean every origin.
	if len(origins) > 0 {
		guards = append(guards, middleware.CORSWithConfig(middleware.CORSConfig{
			AllowOrigins:  origins,
			AllowHeaders:  []string{echo.HeaderAuthorization, echo.HeaderContentType, "Last-Event-ID"},
			ExposeHeaders: []string{echo.HeaderLocation, echo.HeaderRetryAfter, echo.HeaderXRequestID},
			MaxAge:        3600,
		}))
	}
	if slices.Contains(origins, "*") {
		return guards, nil
	}
	return append(guards, func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if protection.Check(c.Request()) != nil {
				return game.Refuse(game.Forbidden, "Pages on other sites may not change anything here. The operator can allow yours with --cors-origins.")
			}
			return next(c)
		}
	}), nil
}
