package handlers

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strconv"
	"sync"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

const maxBody = 16 << 10

// readBody decodes a request's JSON whatever its Content-Type. Echo's Bind
// would succeed with nothing bound under curl's default one.
func readBody(c echo.Context, request any) error {
	errTooLarge := func() error {
		return game.Refuse(wire.TooLarge, "The body is over %d KiB. Send only the fields that this call takes.", maxBody>>10)
	}
	if c.Request().ContentLength > maxBody {
		return errTooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return errTooLarge()
	} else if err != nil {
		return game.Refuse(wire.MalformedRequest, "The body was cut short or came too slowly. Send the request again.")
	}
	return wire.Decode(body, request)
}

func readQuery(c echo.Context, query wire.Query) error {
	return wire.DecodeQuery(c.Request().URL.RawQuery, query)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// withBuffer lends an empty buffer.
func withBuffer(use func(*bytes.Buffer) error) error {
	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	return use(buffer)
}

func answer(c echo.Context, status int, shape any) error {
	return answerAs(c, status, echo.MIMEApplicationJSON, shape)
}

func answerAs(c echo.Context, status int, mediaType string, shape any) error {
	return withBuffer(func(body *bytes.Buffer) error {
		if err := wire.Encode(body, shape); err != nil {
			return err
		}
		body.WriteByte('\n')
		return send(c, status, mediaType, body.Bytes())
	})
}

// send writes an answer of the API. None may be cached: it is for one caller,
// and soon out of date.
func send(c echo.Context, status int, mediaType string, body []byte) error {
	header := c.Response().Header()
	header[echo.HeaderContentType] = []string{mediaType}
	header[echo.HeaderContentLength] = []string{strconv.Itoa(len(body))}
	header[echo.HeaderCacheControl] = noStore
	c.Response().WriteHeader(status)
	_, err := c.Response().Write(body)
	return err
}

var (
	noStore = []string{"no-store"}
	noSniff = []string{"nosniff"}
)
