package process

import "syscall"

// dieWithParent ends the program even if this process is killed.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
