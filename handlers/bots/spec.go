// Package bots turns the description of a player, as it is written on the command
// line, into something that plays: the computer, or a bot behind one of three protocols.
package bots

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"kalah/game"
	"kalah/handlers/wire"
)

type kind int

const (
	computerKind kind = iota
	randomKind
	endpointKind
	programKind
	agentKind
)

// Spec describes a player. It is written [NAME=]WHAT.
type Spec struct {
	// Both are safe to print, and hide a URL's password. Name is What unless one was given.
	Name, What string

	kind    kind
	level   game.Level
	time    time.Duration // Hard's, for a turn; 0 is its usual second
	url     string
	command []string
}

// whatStarts matches the start of a WHAT. A name, a URL and a command may all hold an equals sign.
var whatStarts = regexp.MustCompile(`(?i)(?:^|=)\s*((?:https?|run|kgp):|[^=]*$)`)

// UnmarshalText reads a description.
func (s *Spec) UnmarshalText(text []byte) error {
	found := whatStarts.FindSubmatchIndex(text) // at worst, what follows the last equals sign
	*s = Spec{}
	if err := s.parseWhat(strings.TrimSpace(string(text[found[2]:]))); err != nil {
		return err
	}
	s.What = Printable(s.What)
	if s.Name = Printable(strings.TrimSpace(string(text[:found[0]]))); s.Name == "" {
		s.Name = s.What
	}
	return nil
}

func (s *Spec) parseWhat(what string) error {
	head, rest, hasRest := strings.Cut(what, ":")
	switch head = strings.ToLower(head); {
	case head == "http" || head == "https":
		address, err := url.Parse(what)
		if err != nil || address.Host == "" {
			return errors.New("a bot's URL is malformed; write it like http://127.0.0.1:9000")
		}
		s.kind, s.url, s.What = endpointKind, what, address.Redacted()
	case head == "run":
		s.kind, s.What = programKind, what
		return s.parseCommand(head, rest)
	case head == "kgp":
		s.kind, s.What = agentKind, what
		return s.parseCommand(head, rest)
	case head == "random" && !hasRest:
		s.kind, s.What = randomKind, head
	default:
		return s.parseLevel(what)
	}
	return nil
}

func (s *Spec) parseCommand(protocol, line string) (err error) {
	if s.command, err = shellquote.Split(line); err != nil {
		return fmt.Errorf("the command %.80q cannot be split into words: %w", line, err)
	}
	if len(s.command) == 0 {
		return fmt.Errorf(`%s: needs a command, as in "%[1]s:python3 bot.py"`, protocol)
	}
	return nil
}

func (s *Spec) parseLevel(what string) (err error) {
	name, limit, timed := strings.Cut(what, ":")
	level, ok := game.ParseLevel(name)
	if !ok {
		return fmt.Errorf(`%.80q is not a player; write one of the levels %v, hard:50ms, random, a bot's URL with its http://, `+
			`or, in quotes, "run:COMMAND" or "kgp:COMMAND"`, what, game.Levels)
	}
	s.kind, s.level, s.What = computerKind, level, level.String()
	if !timed {
		return nil
	}
	if level != game.Hard {
		return fmt.Errorf("only hard takes a time; write just %s", level)
	}
	if s.time, err = time.ParseDuration(strings.ToLower(strings.TrimSpace(limit))); err != nil || s.time < time.Millisecond {
		return fmt.Errorf("%.80q is not a time of 1ms or more; write it with its unit, as in hard:50ms or hard:2s", limit)
	}
	s.What += ":" + s.time.String()
	return nil
}

// Printable spells out whatever in a text could drive a terminal, break a line or reorder it.
func Printable(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if wire.IsControl(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
