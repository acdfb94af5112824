package browser

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func keypad(key string) string { return ".keypad [value='" + key + "']" }

// seeAddress waits until the address ends as given.
func (p *tab) seeAddress(ending string) {
	p.t.Helper()
	eventually(p.t, func() error {
		if address := p.address(); !strings.HasSuffix(address, ending) {
			return fmt.Errorf("the address is %s, want it to end in %s", address, ending)
		}
		return nil
	})
}

func (p *tab) seeValue(field, want string) {
	p.t.Helper()
	eventually(p.t, func() error {
		if got := evaluate[string](p, fmt.Sprintf("document.querySelector(%q)?.value ?? ''", field)); got != want {
			return fmt.Errorf("%s holds %q, want %q", field, got, want)
		}
		return nil
	})
}

// With -v it also prints how long the first scores took, which means something only on an idle machine.
func TestA48SeedBoardIsEnteredInUnder20Taps(t *testing.T) {
	p := newSite(t).visit(phone, "#/analysis")
	p.press("[name=upright]")
	p.see("[data-layout=upright]", "")
	evaluate[chromedp.Void](p, `{
		globalThis.entry = { taps: 0 };
		addEventListener("click", ({ timeStamp }) => Object.assign(entry, { taps: entry.taps + 1, last: timeStamp }), true);
		new MutationObserver(() => {
			if (document.querySelector(".note span")) entry.waited ??= performance.now() - entry.last;
		}).observe(document.body, { subtree: true, childList: true });
	}`)

	// Four holes of ten or more is as many as 48 seeds allow, so no such board takes more taps.
	const board = "1,0,11,2,0,1,10/10,1,0,0,2,0,10/s"
	for _, key := range "10+1201+0" + "+002001+0" {
		p.press(keypad(string(key)))
	}
	p.see(".status h2", "48 seeds")
	p.press("[name=analyse]")
	p.see(hole("south", 3)+" .note", "by")
	entry := evaluate[map[string]float64](p, "entry")
	if entry["taps"] >= 20 || entry["taps"] < 14 {
		t.Errorf("the board took %v taps", entry["taps"])
	}
	t.Logf("%v taps, and the first scores %.0f ms after the last", entry["taps"], entry["waited"])
	p.seeBoard(board)
	p.see(".status p", "proven")
	p.inspect("analysis-upright")

	p.press("[name=upright]", "[name=set-up]", hole("south", 2)+" .bowl", hole("south", 2)+" .bowl", choice("turn", "n"), choice("rule", "avalanche"))
	p.reload()
	p.see(".status h2", "50 seeds")
	p.press("[name=analyse]")
	p.seeAddress("#/analysis?position=1,2,11,2,0,1,10/10,1,0,0,2,0,10/n&rule=avalanche")
}

func TestCountsAreTypedInAnyUsualWay(t *testing.T) {
	p := newSite(t).visit(desktop, "")
	const board = "12,0,5,1,1,0,14/11,0,2,0,1,0,3/s"
	for _, typed := range []string{
		"+205110+4" + "301020+1",
		"12 0 5 1 1 0 14 3 0 1 0 2 0 11",
		"12, 0, 5, 1, 1, 0, 14/3,0,1,0,2,0,11",
		strings.ReplaceAll("12 0 5 1 1 0 14 3 0 1 0 2 0 11", " ", kb.Tab),
		strings.ReplaceAll("12 0 5 1 1 0 14 3 0 1 0 2 0 11", " ", kb.Enter),
		"+2079" + kb.Backspace + kb.Backspace + "5110+4301020+1",
	} {
		p.menu("analysis")
		p.see(hole("south", 1)+" input:focus", "")
		p.keys(typed)
		p.seeValue("[name=position]", board)
		p.keys(kb.Enter)
		p.see(".analysis", "")
		p.seeBoard(board)
	}

	// A whole position may be pasted into a hole as well as into its own field.
	p.keys("s")
	p.see(hole("south", 1)+" input:focus", "")
	command(p, input.InsertText, input.InsertTextParams{Text: "<3,7,1,1,2,3,4,5,6>"})
	p.seeBoard("1,2,3,7/4,5,6,1/s")
	p.write("[name=position]", " [1 2 0] [3 4 5] north")
	p.keys(kb.Enter)
	p.seeAddress("?position=1,2,0/3,4,5/n&rule=standard")
}

func TestAnImpossiblePositionIsMarkedAndKept(t *testing.T) {
	p := newSite(t).visit(phone, "#/analysis")
	p.networkFails.Store(true)
	for _, wrong := range []struct {
		text, says, at string
		marks          int
	}{
		{"4,4,x,0/4,4,4,0/s", `South has "x" where a number`, hole("south", 3), 1},
		{"4,4,4,0/4,999,4,0/s", `North has "999"`, hole("north", 2), 1},
		{"4,4,4,0/4,4,0/s", "South has 4 numbers and north has 3", hole("north", 1), 4},
		{"4,4,4,0/0,0,0,9/s", "already over", hole("north", 1), 4},
		{"200,4,0/200,4,0/s", "has 408 seeds", "[name=position]", 0},
		{"4 4 4 0 4 4 4 0 ", "ambiguous", "[name=position]", 0},
		{"&rule=#<b>", "A position is south's row", "[name=position]", 0},
	} {
		p.write("[name=position]", wrong.text)
		p.see(".error", wrong.says)
		p.reload()
		p.see(".status .wrong", wrong.says)
		p.press("[name=analyse]")
		p.seeValue("[name=position]", wrong.text)
		p.see(wrong.at+":is([data-mark=wrong], [aria-invalid=true])", "")
		if marked := len(p.texts("[data-mark=wrong]")); marked != wrong.marks {
			t.Errorf("%s: %d holes are marked, want %d", wrong.text, marked, wrong.marks)
		}
	}

	// A link's impossible position opens here too, and can be mended in place.
	p.open("#/analysis?position=" + url.QueryEscape("4,4,4,4,4,4,0/4,4,4,o,4,4,0/n"))
	p.seeValue(hole("north", 4)+"[data-mark=wrong] input", "o")
	p.inspect("set-up")
	p.press(hole("north", 4)+" input", keypad("4"), "[name=analyse]")
	p.seeAddress("?position=4,4,4,4,4,4,0/4,4,4,4,4,4,0/n&rule=standard")
}
