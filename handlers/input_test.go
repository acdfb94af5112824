package handlers

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"kalah/handlers/wire"
)

const (
	malformed = "malformed_request"
	invalid   = "invalid_request"
)

func TestBadInputIsRefusedByNameAndChangesNothing(t *testing.T) {
	ada := newSite(t).player("Ada")
	g := ada.act(ada.create(""), "moves", pit(3)).Game
	move, start := "POST "+at(g, "/moves"), "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"
	create, analyse := "POST "+games, "GET /api/v1/analysis?position="

	for _, c := range []struct {
		call, body  string
		status      int
		code, cause string
	}{
		{move, pit(3), 422, "illegal_move", "Pit 3 on south's side is empty"},
		{move, pit(0), 422, invalid, "pit must be from 1 to 6, not 0"},
		{move, pit(7), 422, invalid, "pit must be from 1 to 6, not 7"},
		{move, ``, 422, invalid, "pit is required"},
		{move, `{"pit":null}`, 422, invalid, "pit is required"},
		{move, `{"pit":99999999999999999999}`, 422, invalid, "pit is out of range"},
		{move, `{"pit":1,"version":-1}`, 422, invalid, "version"},
		{move + "?format=xml", pit(1), 422, invalid, "format must be one of json, text"},
		{move + "?pit=1", ``, 400, malformed, `unknown parameter, "pit". This call's query takes format`},
		{move + "?version=99", pit(1), 400, malformed, `"version"`},
		{move + "?format=", pit(1), 400, malformed, "format has no value"},
		{create + "?level=hard", ``, 400, malformed, `"level"`},
		{move, `{"pit":"3"}`, 400, malformed, "pit must be a whole number, not a string"},
		{move, `{"pit":1.5}`, 400, malformed, "not 1.5"},
		{move, `{"pit":1,"reply":"no"}`, 400, malformed, "reply must be true or false"},
		{move, `{"pit":1,"side":"north"}`, 400, malformed, `unknown field, "side". This call takes pit, version, reply`},
		{move, `{"pit":1,"id":"other"}`, 400, malformed, `"id"`},
		{move, `{"pit":1,"pit":2}`, 400, malformed, "twice"},
		{move, `{"pit":1,"Pit":2}`, 400, malformed, "twice"},
		{move, `{"pit":1`, 400, malformed, "not JSON"},
		{move, `{"pit":1}{"pit":2}`, 400, malformed, "not JSON"},
		{move, `{pit:1}`, 400, malformed, "double quotes"},
		{move, `'{"pit":1}'`, 400, malformed, "not JSON"},
		{move, `pit=1`, 400, malformed, "not JSON"},
		{move, `[1]`, 400, malformed, "must be a JSON object, not a list"},
		{move, `1`, 400, malformed, "must be a JSON object"},
		{move, strings.Repeat("[", 16000), 400, malformed, "not JSON"},
		{move, pit(1) + strings.Repeat(" ", 1<<20), 413, "too_large", "16 KiB"},
		{"POST " + at(g, "/undo"), `{"pit":1}`, 400, malformed, "takes version"},

		{create, `{"level":"expert"}`, 422, invalid, `level must be one of easy, novice, casual, medium, skilled, strong, hard, not "expert"`},
		{create, `{"level":""}`, 422, invalid, "level"},
		{create, `{"opponent":"bot","first":"east"}`, 422, invalid, "first must be"},
		{create, `{"seedsPerPit":0}`, 422, invalid, "seedsPerPit must be from 1 to 12"},
		{create, `{"seeds_per_pit":4}`, 400, malformed, "seedsPerPit"},
		{create, `{"position":"6,6,6,6,6,6,217/6,6,6,6,6,6,0/s"}`, 422, invalid, "289 seeds"},
		{create, `{"position":""}`, 422, invalid, "position"},
		{create, `{"position":"` + start + `","first":"south"}`, 422, invalid, "does not go with"},
		{create, `{"position":"` + start + `","seedsPerPit":4}`, 422, invalid, "does not go with"},
		{create, `{"moveTimeMs":5000}`, 422, invalid, "only for games"},
		{create, `{"opponent":"remote","moveTimeMs":0}`, 422, invalid, "from 1000 to"},
		{create, `{"opponent":"remote","moveTimeMs":86400001}`, 422, invalid, "to 86400000"},

		{"PATCH " + me, `{}`, 422, invalid, "name is required"},
		{"PATCH " + me, `{"name":"  "}`, 422, invalid, "name is required"},
		{"PATCH " + me, `{"name":"` + strings.Repeat("é", 41) + `"}`, 422, invalid, "40 characters"},
		{"PATCH " + me, `{"name":"a\u001b[2J"}`, 422, invalid, "U+001B"},
		{"PATCH " + me, `{"name":"a\u202eb"}`, 422, invalid, "U+202E"},
		{"PATCH " + me, "{\"name\":\"Jos\xe9\"}", 400, malformed, "UTF-8"},
		{"PATCH " + me, `{"name":"\u200b"}`, 422, invalid, "only invisible characters, such as U+200B"},
		{"PATCH " + me, `{"name":"\ufeff \u3164\u2800"}`, 422, invalid, "only invisible"},
		{"POST " + players, `{"name":"\u00ad\u115f\uffa0\ufe0f\u034f\u0301\u180e\udb40\udc41"}`, 422, invalid, "only invisible"},
		{"POST " + players, `{"name":"a\nb"}`, 422, invalid, "U+000A"},

		{"GET " + at(g, "?after=-1"), ``, 422, invalid, "after"},
		{"GET " + at(g, "?after=soon"), ``, 400, malformed, "after must be a whole number"},
		{"GET " + at(g, "/moves?from=-1"), ``, 422, invalid, "from"},
		{"GET " + at(g, "/moves?from=1&from=2"), ``, 400, malformed, "two different values"},
		{"GET " + me + "/games?limit=0", ``, 422, invalid, "limit"},
		{"GET " + me + "/games?limit=101", ``, 422, invalid, "limit"},
		{"GET " + me + "/games?status=won", ``, 422, invalid, "status"},
		{"GET " + me + "/games?cursor=2", ``, 422, invalid, "nextCursor"},
		{"GET " + me + "/games?cursor", ``, 400, malformed, "cursor has no value"},
		{"GET " + me + "/games", `{"status":"waiting"}`, 400, malformed, `unknown field, "status"`},
		{"DELETE " + me, `{"games":false}`, 400, malformed, `unknown field, "games"`},
		{"GET " + at(g, "/events?heartbeatMs=999"), ``, 422, invalid, "from 1000 to 15000"},
		{"GET /api/v1/analysis", ``, 422, invalid, "position is required"},
		{analyse, ``, 400, malformed, "position has no value"},
		{analyse + start + "&emptyCaptures=true", ``, 400, malformed, `"emptyCaptures"`},
		{analyse + start + "&rule=emptyCapture", ``, 400, malformed, `"rule". This call's query takes position, emptyCapture, avalanche,`},
		{analyse + start + "&emptyCapture", ``, 400, malformed, "Write emptyCapture=true or emptyCapture=false"},
		{analyse + start + "&emptyCapture=+", ``, 400, malformed, "emptyCapture has no value"},
		{analyse + start + "&emptyCapture=true&avalanche=true", ``, 422, invalid, "avalanche does not go with emptyCapture"},
		{analyse + "4,4,0/4,4/s", ``, 422, invalid, "south has 3 numbers and north has 2"},
		{analyse + "%zz", ``, 400, malformed, "query"},
		{analyse + start + "&timeMs=0", ``, 422, invalid, "timeMs"},
		{analyse + start + "&timeMs=10001", ``, 422, invalid, "timeMs"},
		{analyse + start + "&lines=13", ``, 422, invalid, "lines"},
		{analyse + start + "&emptyCapture=maybe", ``, 400, malformed, "true or false"},
	} {
		method, path, _ := strings.Cut(c.call, " ")
		answer := ada.do(method, path, c.body)
		answer.request += fmt.Sprintf(" %.60s", c.body)
		problem := answer.refused(c.status, c.code, c.cause)
		equal(t, answer.request+" lists fields", len(problem.Errors) > 0, c.code == invalid)
	}
	equal(t, "legalMoves", ada.post(at(g, "/moves"), pit(3)).refused(422, "illegal_move").LegalMoves, []int{1, 2, 4, 5, 6})
	equal(t, "the field's name", ada.post(games, `{"seedsPerPit":13}`).refused(422, invalid).Errors[0].Field, "seedsPerPit")
	equal(t, "the player and their games", ada.list("").Games, []wire.Game{g})
}

func TestJSONAsPeopleSendIt(t *testing.T) {
	guest := newSite(t).guest()
	const clean = `{"level":"hard","seedsPerPit":5}`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	for _, mediaType := range []string{"", "application/x-www-form-urlencoded", "text/plain", "application/json; charset=utf-8"} {
		for _, body := range []string{
			clean, "\ufeff" + clean, utf16,
			"{\r\n\t\"level\": \"hard\",\r\n\t\"seedsPerPit\": 5\r\n}\r\n",
			`{"level":"Hard","seedsPerPit":5}`,
			`{"Level":" HARD ","seedsperpit":5.0,"position":null}`,
			clean + strings.Repeat(" ", maxBody-len(clean)),
		} {
			g := guest.with("Content-Type", mediaType).create(body)
			equal(t, fmt.Sprintf("%.60q", body), g.Level+" "+g.Start, "hard 5,5,5,5,5,5,0/5,5,5,5,5,5,0/s")
		}
	}
	for _, body := range []string{"", "\r\n", "\ufeff", "{}", "null"} {
		equal(t, fmt.Sprintf("%q", body), guest.create(body).Level, "medium")
	}
	guest.post(games+"/", "").want(201)
}

func TestAChunkedBodyHasTheSameLimit(t *testing.T) {
	guest := newSite(t).guest()
	chunked := func(spaces int) io.Reader { return io.MultiReader(strings.NewReader(strings.Repeat(" ", spaces))) }
	guest.send(http.MethodPost, games, chunked(maxBody)).want(201)
	guest.send(http.MethodPost, games, chunked(maxBody+1)).refused(413, "too_large")
}

// rawStatus sends all of a request before it reads anything, as simple clients do.
func (s *site) rawStatus(request string) int {
	s.t.Helper()
	conn, err := s.dial("192.0.2.1")
	must(s.t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, request)
	must(s.t, err)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(s.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestBodiesThatAreTooLargeOrNeverArrive(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		head := func(length int) string {
			return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: kalah.test\r\nContent-Length: %d\r\n\r\n", games, length)
		}
		equal(t, "sent whole before reading", s.rawStatus(head(1<<20)+strings.Repeat(" ", 1<<20)), 413)
		equal(t, "announced and never sent", s.rawStatus(head(1<<20)), 413)
		equal(t, "too large to wait for", s.rawStatus(head(1<<30)), 413)
		equal(t, "cut short", s.rawStatus(head(10)+"{}"), 400)
	})
}
