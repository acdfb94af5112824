package tournament

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"kalah/game"
	"kalah/handlers/bots"
	"kalah/handlers/bots/report"
	"kalah/handlers/wire"
)

// The files of a tournament. Only the first two are read: the reports are made from them.
const (
	settingsFile  = "tournament.json"
	gamesFile     = "games.jsonl"
	standingsFile = "standings.csv"
	pageFile      = "index.html"
	lockFile      = ".lock"
)

// shared leaves it to the user's umask who may read the results, which are made to be handed out.
const shared fs.FileMode = 0o666

// folder is a tournament's folder, locked against other runs.
type folder struct {
	dir  string
	lock *flock.Flock

	saved    *wire.Tournament // nil if none was begun here
	recorded []report.Recorded
	intact   int64 // the bytes of the games file that hold them
	games    *os.File
}

// openFolder reads what an earlier run has left, and changes none of it.
func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, shared|0o111); err != nil {
		return nil, err
	}
	f := &folder{dir: dir, lock: flock.New(filepath.Join(dir, lockFile))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another tournament is running in %s", dir)
	}
	if err := errors.Join(f.readSettings(), f.readGames()); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) readSettings() error {
	text, err := os.ReadFile(f.path(settingsFile))
	if errors.Is(err, fs.ErrNotExist) {
		for _, name := range []string{gamesFile, standingsFile, pageFile} {
			if _, err := os.Lstat(f.path(name)); err == nil {
				return fmt.Errorf("%s is not from this tournament, and would be overwritten; choose another folder with --out", f.path(name))
			}
		}
		return nil
	}
	if err == nil {
		f.saved = new(wire.Tournament)
		err = json.Unmarshal(text, f.saved)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", f.path(settingsFile), err)
	}
	return nil
}

func (f *folder) readGames() error {
	text, err := os.ReadFile(f.path(gamesFile))
	if f.saved == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	text = text[:bytes.LastIndexByte(text, '\n')+1] // a kill may have cut the last line short; that game is played again
	f.intact = int64(len(text))
	for i, line := range strings.Split(string(text), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		g, err := report.ParseGame(line, game.Standard)
		if err != nil {
			return fmt.Errorf("line %d of %s is damaged: %w; delete that line to have its game played again", i+1, f.path(gamesFile), err)
		}
		f.recorded = append(f.recorded, g)
	}
	return nil
}

// conflict says how the tournament that has games here differs from the wanted
// one, or is empty. A player that has no games yet may have been mended.
func (f *folder) conflict(wanted wire.Tournament) string {
	if len(f.recorded) == 0 {
		return ""
	}
	saved := *f.saved
	sameName := func(a, b wire.TournamentPlayer) bool { return a.Name == b.Name }
	switch {
	case saved.MatchSettings != wanted.MatchSettings:
		return "its board, rule, deal or random seed differs"
	case saved.Games != wanted.Games:
		return fmt.Sprintf("it has --games %d", saved.Games)
	case saved.BotTimeMs != wanted.BotTimeMs:
		return fmt.Sprintf("it has --bot-time %dms", saved.BotTimeMs)
	case !slices.Equal(saved.Openings, wanted.Openings):
		return "its openings differ"
	case !slices.EqualFunc(saved.Players, wanted.Players, sameName):
		return "its players, or their order, differ"
	}
	for i, player := range saved.Players {
		played := func(g report.Recorded) bool { return slices.Contains(g.Names[:], player.Name) }
		if player != wanted.Players[i] && slices.ContainsFunc(f.recorded, played) {
			return bots.Printable(fmt.Sprintf("there, %s is %s", player.Name, player.What))
		}
	}
	return ""
}

// begin saves the settings, and makes the games file ready for more.
func (f *folder) begin(settings wire.Tournament) (err error) {
	text, err := json.MarshalIndent(settings, "", "  ")
	if err == nil { // whole or not at all, and private, as a command may hold a secret
		err = atomic.WriteFile(f.path(settingsFile), bytes.NewReader(append(text, '\n')))
	}
	if err != nil {
		return err
	}
	if f.games, err = os.OpenFile(f.path(gamesFile), os.O_WRONLY|os.O_CREATE, shared); err != nil {
		return err
	}
	_, err = f.games.Seek(f.intact, io.SeekStart)
	return errors.Join(err, f.games.Truncate(f.intact))
}

// record appends a game with one write, which outlives a kill of this process.
func (f *folder) record(line wire.MatchGame) error { return json.NewEncoder(f.games).Encode(line) }

func (f *folder) writeReport(name string, write func(io.Writer) error) error {
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return err
	}
	return os.WriteFile(f.path(name), text.Bytes(), shared)
}

func (f *folder) close() (err error) {
	if f.games != nil {
		err = errors.Join(f.games.Sync(), f.games.Close())
	}
	return errors.Join(err, f.lock.Close())
}
