package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"kalah/handlers/wire"
)

// @Summary	Check that the server is up
// @ID			health
// @Tags		service
// @Success	200	{object}	wire.Health	"It is"
// @Router		/healthz [get]
func health(c echo.Context) error { return answer(c, http.StatusOK, &wire.Health{Status: "ok"}) }

// ready is apart from health because a restart cannot mend a full disk, and
// would interrupt the games that go on meanwhile.
//
//	@Summary	Check that the server can store new games
//	@ID			ready
//	@Tags		service
//	@Success	200	{object}	wire.Health		"It can"
//	@Failure	503	{object}	wire.Problem	"unavailable: the disk is full or failing"
//	@Router		/readyz [get]
func (s *server) ready(c echo.Context) error {
	if err := s.writable(); err != nil {
		return err
	}
	return health(c)
}
