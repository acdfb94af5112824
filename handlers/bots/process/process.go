// Package process runs a bot's program, without a shell, as one group with all
// that it starts. It is no sandbox: the program can do whatever its user can.
package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

const (
	// restAfter lets a program finish writing and tidying up before it is paused.
	restAfter = 25 * time.Millisecond
	// patience is the wait at each step of ending a program.
	patience = 250 * time.Millisecond
)

// Process is a running program.
type Process struct {
	Stdin  io.WriteCloser
	Stdout io.ReadCloser

	stderr    io.Closer
	lastWords lastLine
	logged    chan struct{} // closed at the end of standard error
	exited    chan struct{}
	state     *os.ProcessState // set before exited is closed

	mu      sync.Mutex
	group   *group // nil after the exit, when its id may become another's
	resting bool
	paused  bool
	pauser  *time.Timer
}

// Start runs a command with further environment variables, and copies its standard error to log.
func Start(command, env []string, log io.Writer) (*Process, error) {
	// exec's own pipes would be closed by Wait, perhaps with an answer unread.
	var readers, writers [3]*os.File
	closeAll := func(files ...*os.File) {
		for _, file := range files {
			_ = file.Close()
		}
	}
	var err error
	for i := 0; i < len(readers) && err == nil; i++ {
		readers[i], writers[i], err = os.Pipe()
	}
	defer closeAll(readers[0], writers[1], writers[2])

	cmd := exec.Command(command[0], command[1:]...) //nolint:gosec // running the user's command is the point
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), readers[0], writers[1], writers[2]
	p := &Process{Stdin: writers[0], Stdout: readers[1], stderr: readers[2], logged: make(chan struct{}), exited: make(chan struct{})}
	if err == nil {
		p.group, err = startGroup(cmd)
	}
	if err != nil {
		closeAll(writers[0], readers[1], readers[2])
		if errors.Is(err, exec.ErrDot) {
			err = errors.New("write ./ before a program in this folder")
		}
		return nil, err
	}
	p.pauser = time.AfterFunc(restAfter, p.pause)

	go func() {
		_, _ = io.Copy(io.MultiWriter(&p.lastWords, log), readers[2])
		close(p.logged)
	}()
	go func() {
		_ = cmd.Wait()
		p.mu.Lock()
		p.group.kill()
		p.group, p.state = nil, cmd.ProcessState
		p.mu.Unlock()
		close(p.exited)
	}()
	return p, nil
}

// Exited is closed once the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Rest pauses the program shortly, so that it cannot use the cores in another player's time.
func (p *Process) Rest() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resting = true
	p.pauser.Reset(restAfter)
}

func (p *Process) pause() {
	p.signal(func(g *group) {
		if p.resting {
			p.paused = true
			g.pause()
		}
	})
}

// Wake undoes Rest.
func (p *Process) Wake() {
	p.pauser.Stop()
	p.signal(func(g *group) {
		if p.paused {
			g.resume()
		}
		p.resting, p.paused = false, false
	})
}

// signal acts on the group unless the program has exited.
func (p *Process) signal(act func(*group)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.group != nil {
		act(p.group)
	}
}

// End closes the program's input, then asks it to end, and then kills it. Asking
// lets a container's client pass the request on. It may be called more than once.
func (p *Process) End() {
	p.Wake()
	_ = p.Stdin.Close()
	for _, insist := range []func(*group){(*group).terminate, (*group).kill} {
		if !closesSoon(p.exited) {
			p.signal(insist)
		}
	}
	<-p.exited
	closesSoon(p.logged) // a child that has left the group may hold the pipe for good
	_ = p.stderr.Close()
	_ = p.Stdout.Close()
}

// Obituary says how the program ended, and gives its last line of standard
// error. The first is empty if the program is still running.
func (p *Process) Obituary() (status, lastWords string) {
	if closesSoon(p.exited) {
		status = p.state.String()
		closesSoon(p.logged)
	}
	return status, p.lastWords.String()
}

func closesSoon(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(patience):
		return false
	}
}
