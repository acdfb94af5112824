package process

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
)

// MaxLog is the most bytes that a log's two files hold together.
const MaxLog = 1 << 20

// Log keeps the latest output of a bot's processes. A file that is full becomes
// Path.old. It is created on the first write, so that a quiet bot leaves none.
type Log struct {
	Path string

	mu   sync.Mutex
	file *os.File
	size int64
}

// Write never fails, as a full disk must not cost a bot its game.
func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.file == nil {
		l.open()
	}
	if l.size+int64(len(text)) > MaxLog/2 {
		_ = l.file.Close()
		_ = os.Rename(l.Path, l.Path+".old")
		l.open()
	}
	if l.size+int64(len(text)) <= MaxLog/2 {
		written, _ := l.file.Write(text)
		l.size += int64(written)
	}
	return len(text), nil
}

func (l *Log) open() {
	_ = os.MkdirAll(filepath.Dir(l.Path), 0o750)
	l.file, _ = os.OpenFile(l.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if info, err := l.file.Stat(); err == nil {
		l.size = info.Size()
	}
}

// Close is called after the processes have ended.
func (l *Log) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.file.Close()
}

// lastLine remembers the last line written to it, which after a crash usually names the cause.
type lastLine struct {
	mu   sync.Mutex
	tail []byte
}

func (l *lastLine) Write(text []byte) (int, error) {
	const kept = 1 << 10
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tail = append(l.tail, text[max(len(text)-kept, 0):]...)
	l.tail = l.tail[max(len(l.tail)-kept, 0):]
	return len(text), nil
}

func (l *lastLine) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := bytes.TrimSpace(l.tail)
	return string(text[bytes.LastIndexByte(text, '\n')+1:])
}
