package wire

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"kalah/game"
)

// checkRefusal wants an error that a client can be shown, even in a terminal.
func checkRefusal(t *testing.T, err error) {
	t.Helper()
	if game.CodeOf(err) != MalformedRequest && !errors.As(err, new(InvalidError)) {
		t.Fatalf("the error is not the caller's: %v", err)
	}
	if detail := err.Error(); !utf8.ValidString(detail) || strings.ContainsFunc(detail, unicode.IsControl) || len(detail) > 2000 {
		t.Fatalf("the detail cannot be shown: %q", detail)
	}
}

func FuzzDecode(f *testing.F) {
	for _, body := range []string{
		``, `{"pit":3,"version":2,"reply":false}`, `{"pit":3e0}`, `{"name":"Zoe\u0308"}`, `{"invite":"abc"}`, "\xff\xfe{\x00}\x00",
		`{"opponent":"Remote","level":"hard","seedsPerPit":6,"first":"random","emptyCapture":true,"randomSeed":-1,"moveTimeMs":1000}`,
		"\ufeff" + `{"position":"4,4,0,5,5,5,1/4,4,4,4,4,4,0/s"}`,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, request := range []any{new(CreateGame), new(PlayMove), new(Versioned), new(JoinGame), new(CreatePlayer), new(RenamePlayer)} {
			if err := Decode(body, request); err != nil {
				checkRefusal(t, err)
				continue
			}
			if create, ok := request.(*CreateGame); ok {
				settings, _ := create.Options().Settings()
				if _, err := game.ParsePosition(settings.Start.String()); err != nil {
					t.Fatal(err)
				}
			}
			var clean bytes.Buffer
			again := reflect.New(reflect.TypeOf(request).Elem()).Interface()
			if err := errors.Join(Encode(&clean, request), Decode(clean.Bytes(), again)); err != nil || !reflect.DeepEqual(request, again) {
				t.Fatalf("%+v came back from %s as %+v: %v", request, &clean, again, err)
			}
		}
	})
}

func FuzzDecodeQuery(f *testing.F) {
	f.Add("")
	f.Add("position=[1+2+0];[2+1+0]&avalanche=true&moves=1,2")
	f.Add("format=text&after=3&from=0")
	f.Add("status=playing&limit=100&cursor=k3v7q2x7m4n6p5r6t2w3y4z5aa")
	f.Add("position=4,4,0,5,5,5,1%2F4,4,4,4,4,4,0/s&emptyCapture=1&timeMs=5&lines=2")
	f.Fuzz(func(t *testing.T, text string) {
		checkQuery[GameQuery](t, text)
		checkQuery[MovesQuery](t, text)
		checkQuery[ListQuery](t, text)
		checkQuery[AnalysisQuery](t, text)
		checkQuery[LineQuery](t, text)
	})
}

func checkQuery[Q any](t *testing.T, text string) {
	t.Helper()
	if query, err := QueryReader[Q]()(text); err != nil {
		checkRefusal(t, err)
	} else if err := validate(&query); err != nil {
		t.Fatalf("accepted %+v: %v", query, err)
	}
}
