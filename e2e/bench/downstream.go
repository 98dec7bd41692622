package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/prometheus/procfs"

	"pvc-reclaim-exporter/e2e/bench/ruletime"
	"pvc-reclaim-exporter/e2e/lab"
)

const slowestRules = 5

// downstream measures what reads the cluster or the metrics besides the exporter.
func (b *bench) downstream(rules string) {
	b.candidates("pvc-reclaim candidates")
	var replicas []*lab.Exporter
	for _, name := range []string{"replica-a", "replica-b"} {
		replica := b.cluster.StartExporter(name, policy)
		b.awaitEvidence(replica)
		replicas = append(replicas, replica)
	}
	prom := b.StartBackfilled()
	b.printRules(ruletime.Measure(b.Lab, prom, rules, replicas))
	line("Prometheus", "peak %.0f MiB", inMiB(prom.Usage().PeakResident))
	b.candidates("pvc-reclaim candidates with Prometheus", "--prometheus.url", prom.URL)
}

func (b *bench) printRules(r ruletime.Result) {
	b.require(r.Candidates == b.filling.Idle, "the rules found %d candidates among %d idle claims", r.Candidates, b.filling.Idle)
	line("all rules", "%.2f s; at most %d samples at once; %d candidates", b.keep("all rules, time", r.Total.Seconds()), r.PeakSamples, r.Candidates)
	for _, timing := range slices.Concat(r.Groups, r.Rules[:slowestRules]) {
		line("", "%.2f s %s", timing.Duration.Seconds(), timing.Name)
	}
}

func (b *bench) candidates(name string, flags ...string) {
	program, err := lab.Find("pvc-reclaim")
	b.Must(err)
	file := filepath.Join(b.Dir, "policy.yaml")
	b.Must(os.WriteFile(file, []byte(policy), 0o600))
	command := exec.CommandContext(b.ctx, program, append([]string{"candidates", "-A", "--all", "-o", "csv", "--kubeconfig", b.cluster.Kubeconfig, "--config.file", file}, flags...)...)
	var output, problems bytes.Buffer
	command.Stdout, command.Stderr = &output, &problems
	b.cluster.CollectGarbage()
	began := time.Now()
	b.Must(command.Start())
	peak := make(chan uint64)
	go func() { peak <- peakResident(command.Process.Pid) }()
	err = command.Wait()
	took, rows := time.Since(began), bytes.Count(output.Bytes(), []byte("\n"))-1
	b.require(err == nil && rows >= b.filling.Idle, "%s listed %d claims (%v):\n%s", name, rows, err, &problems)
	own := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	line(name, "%.1f s; %.1f s of its own processor time; peak %.0f MiB",
		b.keep(name+", time", took.Seconds()), b.keep(name+", CPU", own.Seconds()), b.keep(name+", memory", inMiB(<-peak)))
}

// peakResident looks until the process has gone. The figure that wait gives can be its parent's.
func peakResident(pid int) (peak uint64) {
	for process, err := procfs.NewProc(pid); err == nil; time.Sleep(10 * time.Millisecond) {
		var status procfs.ProcStatus
		status, err = process.NewStatus()
		peak = max(peak, status.VmHWM)
	}
	return peak
}
