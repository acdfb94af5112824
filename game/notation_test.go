package game_test

import (
	"strings"
	"testing"
	"unicode"

	"kalah/game"
)

const usualStart = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"

func TestPositionsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		usualStart: usualStart,
		"\t4, 4, 4, 4, 4, 4, 0 / 4,4,4,4,4,4,0 / S\r\n": usualStart,
		"4,\u00a04,4,4,4,04,0/4,4,4,4,4,4,0/South":      usualStart,
		"72,0,0,0,0,0,0/0,0,0,0,0,0,0/n":                "0,0,0,0,0,0,72/0,0,0,0,0,0,0/n",
		"0,0,0,0,0,0,3/1,2,0,0,0,0,4/s":                 "0,0,0,0,0,0,3/0,0,0,0,0,0,7/s",
		"4 4 4 4 4 4 0 | 4 4 4 4 4 4 0":                 usualStart,
		"4,4,4,4,4,4,0;4,4,4,4,4,4,0;s":                 usualStart,
		"4,4,4,4,4,4,0/4,4,4,4,4,4,0/":                  usualStart,
		"\ufeff\"" + usualStart + "\"":                  usualStart,
		"[1, 2, 3] / [4, 5, 6] / n":                     "1,2,3/4,5,6/n",
		"[[1,2,3],[4,5,6]]":                             "1,2,3/4,5,6/s",
		"(1 2 3) (4 5 6) north":                         "1,2,3/4,5,6/n",
		"<6,0,0,4,4,4,4,4,4,4,4,4,4,4,4>":               usualStart,
		"<2, 7, 8, 1, 2, 3, 4>":                         "1,2,7/3,4,8/s",
		"144,0/144,0/s":                                 "144,0/144,0/s",
	} {
		if p, err := game.ParsePosition(text); err != nil || p.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, p, err, want)
		}
	}
}

func TestBadPositionsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "as in " + usualStart,
		"4,4,4,4,4,4,0/4,4,4,4,4,4,0/w":      "write s or n",
		"4,4,4,4,4,4/4,4,4,4,4,4,0/s":        "south has 6 numbers and north has 7",
		"4,4,4,4,4,1 2,0/4,4,4,4,4,4,0/s":    "south has 8 numbers and north has 7",
		"4,4,4,4,4,4,0/4,4,-4,4,4,4,0/s":     `north has "-4"`,
		"4,4,,0/4,4,,0/s":                    `south has ""`,
		"4,4.5,0/4,4,0/s":                    `south has "4.5"`,
		"4/4/s":                              "south needs 2 to 13 numbers",
		strings.Repeat("1,", 13) + "0/1,0/s": "but has 14",
		"144,1/144,0/s":                      "289 seeds",
		"65537,0/1,0/s":                      `south has "65537"`,
		"4 4 4 4 4 4 0 4 4 4 4 4 4 0":        "ambiguous, as programs put the stores in different places; if it is south's pits and store and then north's, write " + usualStart,
		"<6,0,0,4,4>":                        "has 5 numbers",
		"1,0/1,0/1,0":                        "as in " + usualStart,
		"4,4,4,4,4,4,0/4,4,4,4,4,4,0/\x1b":   `"\x1b"`,
	} {
		if _, err := game.ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a message with %s", text, err, want)
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	f.Add(usualStart)
	f.Add("0,0,0,0,0,71,0 / 1,0,0,0,0,0,0 / North")
	f.Add("0,0,0,0,0,0,9/65535,0,0,0,0,0,0/n")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := game.ParsePosition(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the message %q is not plain text", err)
			}
			return
		}
		if again, err := game.ParsePosition(p.String()); err != nil || again != p {
			t.Fatalf("%s reads back as %s, %v", p, again, err)
		}
		if seeds := total(p); seeds > game.MaxSeeds || p.Over() != (len(p.LegalMoves()) == 0) {
			t.Fatalf("%q gives %s, which has %d seeds and the moves %v", text, p, seeds, p.LegalMoves())
		}
	})
}
