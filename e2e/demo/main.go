// Command demo starts the lab and narrates what the exporter is for. Run it with `make demo`.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"pvc-reclaim-exporter/e2e/lab"
)

func main() {
	stay := flag.Bool("stay", false, "keep the lab up afterwards, until Ctrl-C")
	rules := flag.String("rules", "../rules", "folder of the rule files")
	flag.Parse()
	if err := run(*rules, *stay); err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "The demo failed:", err)
		os.Exit(1)
	}
}

func run(rules string, stay bool) (failure error) {
	// Piped into head, the demo must still get to clean up.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	dir, err := os.MkdirTemp("", "pvc-reclaim-demo-")
	if err != nil {
		return err
	}
	l := lab.New(ctx, dir, func(err error) {
		failure = err
		runtime.Goexit()
	})
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		s := tell(l, rules)
		if stay {
			fmt.Printf("\nThe lab stays up until Ctrl-C.\n")
			s.printAccess()
			<-ctx.Done()
		} else {
			fmt.Println("\nTo keep the lab up for exploring, run: make demo STAY=1")
		}
	}()
	<-ended
	l.Close()
	fmt.Println("The lab is stopped.")
	return errors.Join(failure, os.RemoveAll(dir))
}
