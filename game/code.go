package game

import (
	"crypto/rand"
	"strings"
	"time"
	"unicode"
)

// Codes are read aloud and typed, so they use Crockford's base 32, which has no
// two characters that look alike. Each character is five random bits.
const (
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	linkLength   = 12
)

func newCode(length int) string {
	code := make([]byte, length)
	_, _ = rand.Read(code) // documented never to fail
	for i, random := range code {
		code[i] = codeAlphabet[int(random)%len(codeAlphabet)]
	}
	return string(code)
}

// parseCode reads a code in any letter case, with any spaces and dashes, and
// with letters typed for the digits that they resemble. Other text gives "".
func parseCode(text string, length int) string {
	code := strings.Map(func(r rune) rune {
		switch r = unicode.ToUpper(r); {
		case unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf):
			return -1
		case r == 'O':
			return '0'
		case r == 'I' || r == 'L':
			return '1'
		}
		return r
	}, text)
	if len(code) != length || strings.Trim(code, codeAlphabet) != "" {
		return ""
	}
	return code
}

// RoomCode names a room, and is all that is needed to enter it. "" names none.
type RoomCode string

// RoomCodeLength is the number of characters in every RoomCode.
const RoomCodeLength = 8

// NewRoomCode draws a code at random.
func NewRoomCode() RoomCode { return RoomCode(newCode(RoomCodeLength)) }

// ParseRoomCode reads a code as people type it. Other text gives "".
func ParseRoomCode(text string) RoomCode { return RoomCode(parseCode(text, RoomCodeLength)) }

// LinkLife is how long a device link is good for.
const LinkLife = 10 * time.Minute

// NewLink draws the code of a device link at random.
func NewLink() string { return newCode(linkLength) }

// ParseLink reads a link's code as people type it. Other text gives "".
func ParseLink(text string) string { return parseCode(text, linkLength) }

// Pass is the right to another token for a player. A device link is a pass that
// expires and is good once. A pass with no ExpiresAt lasts as long as its player.
type Pass struct {
	Player    ID
	ExpiresAt time.Time
	Used      bool
}

// Redeem uses the pass, or says why it is no longer good.
func (p *Pass) Redeem(now Moment) error {
	switch {
	case p.ExpiresAt.IsZero():
		return nil
	case p.Used:
		return Refuse(LinkUsed, "That link has already been used, and each works only once. Make a new one on your other device.")
	case !now.Wall.Before(p.ExpiresAt):
		return Refuse(LinkExpired, "That link has expired, as each does after %.0f minutes. Make a new one on your other device.", LinkLife.Minutes())
	}
	p.Used = true
	return nil
}
