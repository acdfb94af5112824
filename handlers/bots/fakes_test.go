package bots

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"kalah/game"
	"kalah/handlers/wire"
)

// The test binary doubles as the bots: it is run with a protocol and a way to behave.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "program":
		fakeProgram(os.Args[2])
	case "agent":
		fakeAgent(os.Args[2])
	case "ticker":
		fakeTicker(os.Args[2])
	default:
		m.Run()
	}
}

// fakeProgram plays the first pit, and misbehaves at its second request.
func fakeProgram(behaviour string) {
	requests := json.NewDecoder(os.Stdin)
	for number := 1; ; number++ {
		var request wire.BotRequest
		if requests.Decode(&request) != nil {
			return
		}
		switch {
		case behaviour == "counts":
			fmt.Printf("\n\ufeff{\"pit\": %d}\r\n", number)
			continue
		case behaviour == "chatters":
			fmt.Print("{\"pit\": 1}\nthinking\n")
			continue
		case behaviour == "deaf":
			for {
				fmt.Println(`{"pit": 1}`)
			}
		case behaviour == "spawns" && number == 1:
			_ = exec.Command(os.Args[0], "ticker", os.Args[3]).Start()
		case number != 2:
		case behaviour == "crashes":
			fmt.Fprintln(os.Stderr, "Traceback\n\x1b[2JKeyError")
			os.Exit(3)
		case behaviour == "hangs":
			time.Sleep(time.Hour)
		case behaviour == "floods":
			for {
				fmt.Print(strings.Repeat("x", 4096))
			}
		case behaviour == "babbles":
			fmt.Println("pit 3")
		case behaviour == "logs":
			fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 1<<20), "the end")
		}
		fmt.Printf("{\"pit\": %d}\n", request.LegalMoves[0])
	}
}

// fakeTicker writes to a test's listener for as long as it runs.
func fakeTicker(address string) {
	connection, err := net.Dial("tcp", address)
	for ; err == nil; time.Sleep(time.Millisecond) {
		_, err = connection.Write([]byte("."))
	}
}

// fakeAgent speaks the Kalah Game Protocol. At its best it first sends a pit
// that does not exist, and then improves on that with its fullest.
func fakeAgent(behaviour string) {
	if behaviour == "absent" {
		return
	}
	connection, err := net.Dial("tcp", net.JoinHostPort(os.Getenv("KGP_HOST"), os.Getenv("KGP_PORT")))
	if err != nil {
		panic(err)
	}
	say := func(format string, args ...any) { fmt.Fprintf(connection, format+"\r\n", args...) }
	for lines := bufio.NewScanner(connection); lines.Scan(); {
		fmt.Println(lines.Text())
		words := append(strings.Fields(lines.Text()), "")
		id, stopped, _ := strings.Cut(words[0], "@")
		switch {
		case id == "kgp" && behaviour == "evaluates":
			say("mode eval")
		case id == "kgp":
			say(`1 set info:name "A \"fake\""` + "\r\n3 ping\r\n5 mode \"freeplay\"")
		case words[1] == "ping":
			say("@%s pong", id)
		case words[1] == "stop":
			say("@%s move 99", stopped)
		case words[1] != "state" || behaviour == "silent":
		case behaviour == "hangs":
			time.Sleep(time.Hour)
		case behaviour == "crashes":
			os.Exit(3)
		case behaviour == "babbles":
			say("{pit: 3}")
		case behaviour == "floods":
			say("%s", strings.Repeat("move 1\r\n", 2*maxCommands))
		default:
			p, _ := game.ParsePosition(words[2])
			fullest := 1
			for _, pit := range p.LegalMoves() {
				if p.Seeds(game.South, pit) > p.Seeds(game.South, fullest) {
					fullest = pit
				}
			}
			say("@%s move 13\r\n@%[1]s move %d", id, fullest)
			if behaviour == "yields" {
				say("@%s yield", id)
			}
		}
	}
}
