package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLineBytes bounds the memory that a file with no line ends can take.
const maxLineBytes = 1 << 20

var errLongLine = fmt.Errorf("the line is longer than %d MB", maxLineBytes>>20)

// inputLine is a line of a file, without the spaces around it.
type inputLine struct {
	Number int // from 1, as an editor counts
	Text   string
}

// inputLines reads text as editors save it: UTF-8 or UTF-16, with any kind of
// line end. It skips blank lines and those that start with #. Each line is
// yielded as soon as it ends, and reading goes on after errLongLine.
func inputLines(input io.Reader) iter.Seq2[inputLine, error] {
	return func(yield func(inputLine, error) bool) {
		reader := lineReader{Reader: bufio.NewReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))}
		for number, ended := 1, false; !ended; number++ {
			text, err := reader.next()
			ended = err != nil
			line := inputLine{number, strings.TrimSpace(text)}
			switch {
			case ended && !errors.Is(err, io.EOF):
			case strings.HasPrefix(line.Text, "#"):
				continue
			case len(text) > maxLineBytes:
				line.Text, err = "", errLongLine
			case line.Text == "":
				continue
			default:
				err = nil
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

// lineReader ends a line at a CR without waiting to see whether an LF follows.
type lineReader struct {
	*bufio.Reader
	last byte
}

// next keeps one byte more than maxLineBytes of a line that is too long.
func (r *lineReader) next() (string, error) {
	var text strings.Builder
	for {
		b, err := r.ReadByte()
		afterCR := r.last == '\r'
		switch r.last = b; {
		case b == '\n' && afterCR:
		case err != nil || b == '\n' || b == '\r':
			return text.String(), err
		case text.Len() <= maxLineBytes:
			text.WriteByte(b)
		}
	}
}
