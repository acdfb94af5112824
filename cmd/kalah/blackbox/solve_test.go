package blackbox

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"kalah/cmd/kalah/kalahtest"
)

const (
	twoSeedStart = "2,2,2,2,2,2,0/2,2,2,2,2,2,0/s"
	sixSeedStart = "6,6,6,6,6,6,0/6,6,6,6,6,6,0/s"
)

type solved struct {
	Error   string `json:"error"`
	BestPit int    `json:"bestPit"`
	Score   int    `json:"score"`
	Exact   bool   `json:"exact"`
	Moves   []struct {
		Score int `json:"score"`
	} `json:"moves"`
}

func solveCommand(t *testing.T, args ...string) *exec.Cmd {
	return command(t, t.TempDir(), kalahtest.Binary(t), slices.Concat([]string{"solve", "--cache-dir=cache"}, kalahtest.SmallEngine, args)...)
}

func readSolved(t *testing.T, line string) (s solved) {
	t.Helper()
	check(t, json.Unmarshal([]byte(line), &s))
	return s
}

func TestSolveProvesItsArguments(t *testing.T) {
	got := readSolved(t, run(t, solveCommand(t, "--json", "--lines=6", "--empty-capture", twoSeedStart)))
	if got.BestPit != 5 || !got.Exact || fmt.Sprint(got.Moves) != "[{10} {-2} {-6} {-8} {-14} {-14}]" {
		t.Errorf("got %+v", got)
	}
	text := run(t, solveCommand(t, twoSeedStart, "0,0,0,0,0,0,3/1,0,0,0,0,0,4/n"))
	if !strings.Contains(text, "play pit 5 for +6, proven") || !strings.Contains(text, "the game is over, +2 for north") {
		t.Errorf("got %s", text)
	}
}

func TestSolveAnswersEachLineBeforeReadingTheNext(t *testing.T) {
	cmd := solveCommand(t, "--json", "--time=20ms", "--no-book")
	input, err := cmd.StdinPipe()
	check(t, err)
	nextLine := background(t, cmd)
	ask := func(text string) solved {
		_, err := io.WriteString(input, text+"\n")
		check(t, err)
		return readSolved(t, nextLine())
	}
	if got := ask(sixSeedStart); got.Exact || got.BestPit == 0 {
		t.Errorf("out of time: got %+v", got)
	}
	if got := ask("\n4,x/4,4/s"); !strings.Contains(got.Error, `"x"`) {
		t.Errorf("a bad line: got %+v", got)
	}
	check(t, input.Close())
	if err := cmd.Wait(); err == nil || !strings.Contains(fmt.Sprint(cmd.Stderr), "line 3: south") {
		t.Errorf("ended with %v: %s", err, cmd.Stderr)
	}
}

func TestSolveReadsFilesAsWindowsSavesThem(t *testing.T) {
	text := "\ufeff" + strings.ToUpper(twoSeedStart) + "\r\n\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	check(t, err)
	for _, file := range []string{text, wide} {
		cmd := solveCommand(t, "--json")
		cmd.Stdin = strings.NewReader(file)
		if got := readSolved(t, run(t, cmd)); got.Score != 6 || !got.Exact {
			t.Errorf("%q: got %+v", file, got)
		}
	}
}

func TestSolveEndsOnAnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows cannot send an interrupt to one process")
	}
	// The first answer shows that it is running; then it is searching, or waiting for input.
	for _, then := range []string{sixSeedStart + "\n", ""} {
		cmd := solveCommand(t, "--json", "--no-book")
		input, err := cmd.StdinPipe()
		check(t, err)
		nextLine := background(t, cmd)
		_, err = io.WriteString(input, twoSeedStart+"\n"+then)
		check(t, err)
		nextLine()
		check(t, cmd.Process.Signal(os.Interrupt))
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(fmt.Sprint(cmd.Stderr), "interrupt") {
			t.Errorf("ended with %v: %s", cmd.ProcessState, cmd.Stderr)
		}
	}
}

func TestSolveTakesAnyBoardAndRule(t *testing.T) {
	// Irving's Kalah(4, 3), and CMancala's Avalanche with two seeds.
	for _, c := range []struct{ flag, position string }{{"--empty-capture", "[3 3 3 3 0] | [3 3 3 3 0]"}, {"--avalanche", twoSeedStart}} {
		if got := readSolved(t, run(t, solveCommand(t, "--json", c.flag, c.position))); got.Score != 8 || !got.Exact {
			t.Errorf("%v: got %+v", c, got)
		}
	}
	if cmd := solveCommand(t, "--avalanche", "--empty-capture", twoSeedStart); cmd.Run() == nil || !strings.Contains(fmt.Sprint(cmd.Stderr), "together") {
		t.Errorf("two rules at once: %s", cmd.Stderr)
	}
}

func TestSolveReadsCommentsAndOutlastsLongLines(t *testing.T) {
	cmd := solveCommand(t, "--json")
	cmd.Stdin = strings.NewReader("# from the club\r" + twoSeedStart + " # the start\r\r" + strings.Repeat("4,", 35_000) + "\r\n" +
		strings.Repeat("x", 2<<20) + "\n2,2,0/2,2,0/s\n" + twoSeedStart)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	var answers []string
	for line := range strings.Lines(string(output)) {
		answer := readSolved(t, line)
		answers = append(answers, fmt.Sprint(answer.Score, answer.Exact, answer.Error != ""))
	}
	if want := "[6 true false 0 false true 0 false true -2 true false 6 true false]"; err == nil || fmt.Sprint(answers) != want {
		t.Errorf("got %v and %v, want %s", answers, err, want)
	}
	for _, want := range []string{"line 4: ", "line 5: the line is longer than 1 MB", "2 of 5 lines"} {
		if !strings.Contains(complaints.String(), want) {
			t.Errorf("%q is missing from %s", want, &complaints)
		}
	}
}

func TestSolveSizesItselfByMemory(t *testing.T) {
	solve := func(args ...string) *exec.Cmd {
		return command(t, t.TempDir(), kalahtest.Binary(t), append([]string{"solve", "--cache-dir=cache", "--json", twoSeedStart}, args...)...)
	}
	if got := readSolved(t, run(t, solve("--memory=0.1 gb"))); got.Score != 6 || !got.Exact {
		t.Errorf("got %+v", got)
	}
	for flags, want := range map[string]string{"--memory=8": "with its unit", "--memory=lots": "with its unit", "--memory=1GB --hash-mb=8": "one or the others"} {
		if cmd := solve(strings.Fields(flags)...); cmd.Run() == nil || !strings.Contains(fmt.Sprint(cmd.Stderr), want) {
			t.Errorf("%s: %s", flags, cmd.Stderr)
		}
	}
}
