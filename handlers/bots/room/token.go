package room

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"kalah/game"
	"kalah/handlers/bots"
	"kalah/handlers/wire"
)

var tokenPattern = regexp.MustCompile(`^[\w.~+/=-]*$`)

// TokenFileName gives each name its own token in each room of each server.
func TokenFileName(server url.URL, code, name string) string {
	key := sha256.Sum256(fmt.Appendf(nil, "%s%s %s %s", server.Host, server.Path, game.ParseRoomCode(code), name))
	return fmt.Sprintf("%s-%x.token", bots.FileName(name), key[:6])
}

// loadToken reads the saved token, if there is one. It locks the file, as two
// programs with one token would both move in its games.
func (m *Member) loadToken() error {
	if err := os.MkdirAll(filepath.Dir(m.TokenFile), 0o700); err != nil {
		return err
	}
	m.lock = flock.New(m.TokenFile + ".lock")
	if locked, err := m.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return fmt.Errorf("another kalah connect is playing with the token in %s; to enter a second copy, name it: NAME=PLAYER", m.TokenFile)
	}
	text, err := os.ReadFile(m.TokenFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if m.api.token = strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff")); !tokenPattern.MatchString(m.api.token) {
		return fmt.Errorf("%s holds something other than a token", m.TokenFile)
	}
	return err
}

// register becomes a new player, and saves its token where only this user can read it.
func (m *Member) register(ctx context.Context) error {
	m.api.token = ""
	var credentials wire.Credentials
	if err := m.api.call(ctx, http.MethodPost, "/players", wire.CreatePlayer{Name: fmt.Sprintf("%.40s", m.Name)}, &credentials); err != nil {
		return err
	}
	m.api.token = credentials.Token
	if err := atomic.WriteFile(m.TokenFile, strings.NewReader(credentials.Token+"\n")); err != nil {
		return err
	}
	m.Notify("playing as a new player, whose token is kept in %s", m.TokenFile)
	return nil
}
