package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wildgym/wildgym/env/offline"
	"github.com/wildgym/wildgym/internal/atomicfile"
	"github.com/wildgym/wildgym/internal/llm"
	"github.com/wildgym/wildgym/scenario/importers/api"
	"github.com/wildgym/wildgym/scenario/importers/api/spec"
)

const (
	// importSeeds is how many seeds of each split an import validates.
	importSeeds = 5
	maxRepairs  = 10
)

type importFlags struct {
	api.Options
	out     string
	force   bool
	repairs int
	timeout time.Duration
	model   *llmFlags
}

func init() {
	cmd := &cobra.Command{
		Use:   "import {SPEC | URL | -- COMMAND...} --out FILE.yaml",
		Short: "Make a domain from an OpenAPI file, a function list or an MCP server",
		Long: `Make a domain from the description of an API, check it, and say what was understood, guessed
and left out. SPEC is a JSON or YAML file of OpenAPI 3, Swagger 2, OpenAI function schemas or
an MCP tool listing. URL is an MCP server's address, which is sent $WILDGYM_MCP_TOKEN as a
bearer token if that is set. COMMAND starts an MCP server on standard input and output. A
server's tools are listed, and never called. No model is needed.`,
		Args: cobra.MinimumNArgs(1),
	}
	fs := cmd.Flags()
	f := importFlags{model: addLLMFlags(fs, "drafter")}
	fs.StringVar(&f.out, "out", "", "the YAML `FILE` to write")
	fs.BoolVar(&f.force, "force", false, "replace the file if it exists")
	fs.StringVar(&f.Name, "name", "", "the domain's name (default the file's)")
	fs.StringSliceVar(&f.Tags, "tag", nil, "take only the operations with one of these `TAGS`")
	fs.StringSliceVar(&f.Paths, "path", nil, "take only the operations under one of these `PATHS`")
	fs.StringSliceVar(&f.Only, "only", nil, "take only the tools with these `NAMES`, which may hold *")
	fs.StringSliceVar(&f.Skip, "skip", nil, "leave out the tools with these `NAMES`, which may hold *")
	fs.IntVar(&f.MaxTools, "max-tools", api.DefaultMaxTools, "the most operations to take")
	fs.IntVar(&f.repairs, "repairs", 3, "how often the drafter may repair its draft")
	fs.DurationVar(&f.timeout, "mcp-timeout", 30*time.Second, "how long an MCP server may take to list its tools")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(refuseZero(fs, "max-tools"), f.check()); err != nil {
			return err
		}
		description, err := f.read(cmd, args)
		if err != nil {
			return err
		}
		return f.run(cmd, description)
	}
	domainCmd.AddCommand(cmd)
}

func (f *importFlags) check() error {
	extension := filepath.Ext(f.out)
	if extension != ".yaml" && extension != ".yml" {
		return errors.New("name the file to write with --out FILE.yaml")
	}
	if _, err := os.Stat(f.out); err == nil && !f.force {
		return fmt.Errorf("%s exists; name a new file, or add --force to replace it", f.out)
	}
	if f.repairs < 0 || f.repairs > maxRepairs {
		return fmt.Errorf("--repairs is from 0 to %d, not %d", maxRepairs, f.repairs)
	}
	f.Name = cmp.Or(f.Name, strings.TrimSuffix(filepath.Base(f.out), extension))
	return nil
}

func (f *importFlags) read(cmd *cobra.Command, args []string) (*spec.API, error) {
	ctx, cancel := context.WithTimeout(cmd.Context(), f.timeout)
	defer cancel()
	switch {
	case cmd.ArgsLenAtDash() == 0:
		server := exec.CommandContext(ctx, args[0], args[1:]...)
		server.Stderr, server.WaitDelay = cmd.ErrOrStderr(), time.Second
		return spec.ListCommand(ctx, server)
	case len(args) > 1:
		return nil, errors.New("import one description at a time; a server's command goes after --")
	case strings.HasPrefix(args[0], "http://") || strings.HasPrefix(args[0], "https://"):
		return spec.ListServer(ctx, args[0], os.Getenv("WILDGYM_MCP_TOKEN"))
	}
	from, _ := os.Stat(args[0])
	if to, err := os.Stat(f.out); err == nil && os.SameFile(from, to) {
		return nil, fmt.Errorf("--out would replace the description %s", args[0])
	}
	return spec.Open(args[0])
}

func (f *importFlags) run(cmd *cobra.Command, description *spec.API) error {
	ctx, out := cmd.Context(), cmd.OutOrStdout()
	draft, err := api.Import(description, f.Options)
	if err != nil {
		return err
	}
	loaded, trial, tried := draft.Settle(f.out)
	if loaded == nil {
		return tried
	}
	drafted, err := f.improve(ctx, draft, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if drafted {
		if loaded, trial, tried = draft.Settle(f.out); loaded == nil {
			return tried
		}
	}
	if err := writeDraft(draft, f.out); err != nil {
		return err
	}
	fmt.Fprintln(out, draft.Summary(loaded))
	if tried != nil {
		return fmt.Errorf("wrote %s, but %w", f.out, tried)
	}
	fmt.Fprint(out, trial)
	findings, err := offline.Errors(ctx, f.out, importSeeds)
	if err != nil {
		return err
	}
	if findings != nil {
		return fmt.Errorf("wrote %s, but it does not validate; edit it, or use --skip:\n%s", f.out, strings.Join(findings, "\n"))
	}
	fmt.Fprintf(out, "validate finds no error in %d dialogues.\n", 2*importSeeds)
	fmt.Fprintf(out, "Wrote %[1]s. Read its dialogues with: wildgym domain show %[1]s\n", f.out)
	return nil
}

// improve runs the drafter, and reports whether there is one.
func (f *importFlags) improve(ctx context.Context, draft *api.Draft, log io.Writer) (bool, error) {
	config, err := f.model.config()
	if err != nil || config.Model == "" {
		return false, err
	}
	model, err := llm.New(config)
	if err != nil {
		return false, err
	}
	return true, draft.Improve(ctx, model, f.repairs, checkDraft, func(line string) { fmt.Fprintln(log, line) })
}

// checkDraft is an api.Check. Its findings name no folder, so that a cache of replies stays valid.
func checkDraft(ctx context.Context, draft *api.Draft) ([]string, error) {
	const name = "draft.yaml"
	loaded, err := draft.Domain(name)
	if err != nil {
		return nil, err
	}
	trial, err := api.Try(loaded)
	if err != nil {
		return strings.Split(err.Error(), "\n"), nil
	}
	if findings := trial.Findings(); findings != nil {
		return findings, nil
	}
	folder, err := os.MkdirTemp("", "wildgym-import")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, name)
	if err := writeDraft(draft, path); err != nil {
		return nil, err
	}
	findings, err := offline.Errors(ctx, path, importSeeds)
	for i := range findings {
		findings[i] = strings.ReplaceAll(findings[i], path, name)
	}
	return findings, err
}

func writeDraft(draft *api.Draft, path string) error {
	text, err := draft.YAML()
	if err != nil {
		return err
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	_, _ = file.Write(text) // Commit reports a failed write
	return file.Commit()
}
