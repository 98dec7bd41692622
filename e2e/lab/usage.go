package lab

import (
	"time"

	"github.com/prometheus/procfs"
)

// Usage is what a running process has cost so far.
type Usage struct {
	// Resident and PeakResident are in bytes.
	Resident, PeakResident uint64
	CPU                    time.Duration
}

// Usage works on Linux only.
func (p *Process) Usage() Usage {
	process, err := procfs.NewProc(p.cmd.Process.Pid)
	p.lab.check(err)
	status, err := process.NewStatus()
	p.lab.check(err)
	stat, err := process.Stat()
	p.lab.check(err)
	return Usage{Resident: status.VmRSS, PeakResident: status.VmHWM, CPU: time.Duration(stat.CPUTime() * float64(time.Second))}
}
