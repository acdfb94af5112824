package game

import (
	"encoding/base32"
	"strings"
)

// ID names a game, a player or an invite. The zero ID names nothing.
type ID [16]byte

var idText = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

func (id ID) String() string { return idText.EncodeToString(id[:]) }

// IsZero reports whether the ID names nothing.
func (id ID) IsZero() bool { return id == ID{} }

// ParseID reads the text that String writes, in any letter case. Other text
// gives the zero ID.
func ParseID(text string) ID {
	text = strings.ToLower(strings.TrimSpace(text))
	var id ID
	if len(text) != idText.EncodedLen(len(id)) {
		return ID{}
	}
	// The last letter has spare bits; the comparison leaves each ID one spelling.
	if _, err := idText.Decode(id[:], []byte(text)); err != nil || id.String() != text {
		return ID{}
	}
	return id
}
