package lab

import (
	"os"
	"os/exec"
	"syscall"
)

// processAttributes keeps Ctrl-C from the servers, and ends them even if the lab itself is killed.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// setHostname gives cmd a UTS namespace, in which a shell sets the name before it becomes the program.
func setHostname(cmd *exec.Cmd, name string) error {
	attributes := cmd.SysProcAttr
	attributes.Cloneflags = syscall.CLONE_NEWUTS
	if os.Geteuid() != 0 {
		attributes.Cloneflags |= syscall.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	shell, err := exec.LookPath("sh")
	cmd.Path, cmd.Args = shell, append([]string{shell, "-c", `hostname "$0" && exec "$@"`, name}, cmd.Args...)
	return err
}
