//go:build !linux

package lab

import "syscall"

// processAttributes leaves the servers in the lab's process group, so that Ctrl-C always ends them.
func processAttributes() *syscall.SysProcAttr { return nil }
