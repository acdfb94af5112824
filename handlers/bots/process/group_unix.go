//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// group is a process group. Being outside the terminal's, it does not hear Ctrl-C.
type group struct{ id int }

func startGroup(cmd *exec.Cmd) (*group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &group{cmd.Process.Pid}, nil
}

func (g *group) pause()     { g.send(syscall.SIGSTOP) }
func (g *group) resume()    { g.send(syscall.SIGCONT) }
func (g *group) terminate() { g.send(syscall.SIGTERM) }
func (g *group) kill()      { g.send(syscall.SIGKILL) }

// send can only fail because the group is already empty.
func (g *group) send(signal syscall.Signal) { _ = syscall.Kill(-g.id, signal) }
