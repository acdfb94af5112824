//go:build unix && !linux

package process

import "syscall"

// dieWithParent cannot be had here. If this process is killed, the program finds its input closed.
func dieWithParent(*syscall.SysProcAttr) {}
