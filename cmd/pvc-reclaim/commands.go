package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"pvc-reclaim-exporter/internal/cli"
	"pvc-reclaim-exporter/internal/snapshot"
)

func command(use, short string, args cobra.PositionalArgs, run func(context.Context, []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(c *cobra.Command, args []string) error {
		if err := run(c.Context(), args); err != nil {
			return failure{err}
		}
		return nil
	}}
}

func namespaceFlag(c *cobra.Command, s *cli.Session) {
	c.Flags().StringVarP(&s.Namespace, "namespace", "n", "", "Namespace; by default the context's")
	complete(c, "namespace", names(s, snapshot.Namespaces))
}

func scopeFlags(c *cobra.Command, s *cli.Session) {
	namespaceFlag(c, s)
	c.Flags().BoolVarP(&s.AllNamespaces, "all-namespaces", "A", false, "Look in all namespaces")
	c.Flags().StringVarP(&s.Selector, "selector", "l", "", "Label selector for claims, as for kubectl")
}

func dumpFlag(c *cobra.Command, s *cli.Session) {
	c.Flags().StringVarP(&s.Dump, "filename", "f", "", "Read a `dump` from kubectl get -o yaml|json instead of the cluster; - is standard input")
}

func needPrometheus(s *cli.Session) error {
	if len(s.PrometheusURLs) == 0 {
		return errors.New("--prometheus.url is needed: only the recorded clock proves a window")
	}
	return nil
}

func candidates(s *cli.Session) *cobra.Command {
	var all bool
	c := command("candidates", "List the claims that are due for review, largest first", cobra.NoArgs,
		func(ctx context.Context, _ []string) error { return s.Candidates(ctx, all) })
	c.Flags().BoolVar(&all, "all", false, "Also list what is held, waiting or unknown, and why")
	scopeFlags(c, s)
	dumpFlag(c, s)
	return c
}

func explain(s *cli.Session) *cobra.Command {
	c := command("explain NAMESPACE/NAME", "Say whether a claim may go, and if not, why and until when", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return s.Explain(ctx, args[0]) })
	c.ValidArgsFunction = completion(names(s, snapshot.Claims))
	namespaceFlag(c, s)
	dumpFlag(c, s)
	return c
}

func stuck(s *cli.Session) *cobra.Command {
	c := command("stuck", "Say what each unfinished deletion waits for", cobra.NoArgs,
		func(ctx context.Context, _ []string) error { return s.Stuck(ctx) })
	scopeFlags(c, s)
	dumpFlag(c, s)
	return c
}

func plan(s *cli.Session) *cobra.Command {
	var d cli.Drafting
	var refresh bool
	c := command("plan {--write PATH [NAMESPACE/NAME...] | FILE}", "Draft a review file, or do the dry run of a filled one", cobra.ArbitraryArgs,
		func(ctx context.Context, args []string) error {
			if d.Names = args; d.Path != "" {
				return s.Draft(ctx, d)
			}
			return s.Plan(ctx, args[0], refresh)
		})
	c.Example = "  pvc-reclaim plan --write review.yaml shop/old-export\n  pvc-reclaim plan --write reviews -A --split-by owner\n  pvc-reclaim plan review.yaml"
	c.PreRunE = func(_ *cobra.Command, args []string) error {
		filtered := s.Selector != "" || d.Owner != "" || s.AllNamespaces
		switch {
		case d.Path == "" && (len(args) != 1 || filtered || s.Namespace != "" || d.SplitBy != ""):
			return errors.New("give one review file for a dry run, or --write PATH and the claims for a draft")
		case d.Path != "" && refresh:
			return errors.New("--refresh is for a file that exists: leave out --write")
		case len(args) > 0 && filtered:
			return errors.New("give names, or pick with -A, -l and --owner, but not both")
		case d.SplitBy != "" && d.SplitBy != "owner" && d.SplitBy != "namespace":
			return errors.New("--split-by must be owner or namespace")
		}
		return needPrometheus(s)
	}
	c.Flags().StringVar(&d.Path, "write", "", "Draft a new review at this `path`: a file, or with --split-by a folder")
	c.Flags().StringVar(&d.Owner, "owner", "", "Draft only the candidates of this owner")
	c.Flags().StringVar(&d.SplitBy, "split-by", "", "Write files for each owner or namespace, within the batch cap")
	c.Flags().BoolVar(&refresh, "refresh", false, "Pin the file's facts again first; a claim that has changed needs new approvals")
	complete(c, "split-by", func(context.Context) []string { return []string{"owner", "namespace"} })
	scopeFlags(c, s)
	return c
}

func verify(s *cli.Session) *cobra.Command {
	c := command("verify FILE", "Check the approvals, repeat the dry run, and print the guarded delete requests", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return s.Verify(ctx, args[0]) })
	c.PreRunE = func(*cobra.Command, []string) error { return needPrometheus(s) }
	return c
}

func track(s *cli.Session) *cobra.Command {
	return command("track FILE", "Follow a batch after its deletion; exits with 1 while anything is open", cobra.ExactArgs(1),
		func(ctx context.Context, args []string) error { return s.Track(ctx, args[0]) })
}
