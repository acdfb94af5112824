package handlers

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

const (
	maxBody = 16 << 10
	// maxDiscarded is the largest body that is read to its end only to be refused.
	maxDiscarded = 16 << 20
)

// readBody decodes a request's JSON whatever its Content-Type. Echo's Bind
// would succeed with nothing bound under curl's default one.
func readBody(c echo.Context, request any) error {
	if c.Request().ContentLength > maxBody {
		return refuseLargeBody(c)
	}
	body, err := io.ReadAll(io.LimitReader(c.Request().Body, maxBody+1))
	if err != nil {
		return game.Refuse(wire.MalformedRequest, "The body was cut short or came too slowly. Send the request again.")
	} else if len(body) > maxBody {
		return refuseLargeBody(c)
	}
	return wire.Decode(body, request)
}

// refuseLargeBody first gives the body a moment to arrive. Many clients read
// nothing until they have sent it all, and would see only a broken connection.
func refuseLargeBody(c echo.Context) error {
	if r := c.Request(); r.ContentLength <= maxDiscarded && r.Header.Get("Expect") == "" {
		_ = http.NewResponseController(c.Response().Writer).SetReadDeadline(time.Now().Add(time.Second))
		_, _ = io.CopyN(io.Discard, r.Body, maxDiscarded)
	}
	c.Response().Header().Set(echo.HeaderConnection, "close")
	return game.Refuse(wire.TooLarge, "The body is over %d KiB. Send only the fields that this call takes.", maxBody>>10)
}

// takes gives a handler the query that its last argument declares, and refuses
// any other parameter. It also refuses fields in a body that nobody would read.
func takes[Q any](next func(c echo.Context, caller game.Player, query Q) error) handler {
	readQuery := wire.QueryReader[Q]()
	return func(c echo.Context, caller game.Player) error {
		r := c.Request()
		query, err := readQuery(r.URL.RawQuery)
		if err == nil && r.ContentLength != 0 && r.Method != http.MethodPost && r.Method != http.MethodPatch {
			err = readNoFields(c)
		}
		if err != nil {
			return err
		}
		return next(c, caller, query)
	}
}

// readNoFields reads the body of a call that takes none.
func readNoFields(c echo.Context) error { return readBody(c, &struct{}{}) }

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
