package lab

import "syscall"

// processAttributes keeps Ctrl-C from the servers, and ends them even if the lab itself is killed.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
