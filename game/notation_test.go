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
		"72,0,0,0,0,0,0/0,0,0,0,0,0,0/n":                "0,0,0,0,0,0,72/0,0,0,0,0,0,0/s",
		"0,0,0,0,0,0,3/1,2,0,0,0,0,4/s":                 "0,0,0,0,0,0,3/0,0,0,0,0,0,7/s",
	} {
		if p, err := game.ParsePosition(text); err != nil || p.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, p, err, want)
		}
	}
}

func TestBadPositionsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "as in " + usualStart,
		"4,4,4,4,4,4,0/4,4,4,4,4,4,0":      "the side to move",
		"4,4,4,4,4,4,0/4,4,4,4,4,4,0/w":    "write s or n",
		"4,4,4,4,4,4/4,4,4,4,4,4,0/s":      "south needs 7 numbers",
		"4,4,4,4,4,4,0/4,4,-4,4,4,4,0/s":   `north has "-4"`,
		"4,4,4,4,4,1 2,0/4,4,4,4,4,4,0/s":  `south has "1 2"`,
		"6,6,6,6,6,6,1/6,6,6,6,6,6,0/s":    "73 seeds",
		"256,0,0,0,0,0,0/1,0,0,0,0,0,0/s":  "257 seeds",
		"4,4,4,4,4,4,0/4,4,4,4,4,4,0/\x1b": `"\x1b"`,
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
		if seeds := ringOf(p).sum(0, 14); seeds > game.MaxSeeds || p.Over() != (len(p.LegalMoves()) == 0) {
			t.Fatalf("%q gives %s, which has %d seeds and the moves %v", text, p, seeds, p.LegalMoves())
		}
	})
}
