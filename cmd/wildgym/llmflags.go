package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm"
)

// llmFlags configures the model of one role: user, reader, judge or policy.
type llmFlags struct {
	fs          *pflag.FlagSet
	role        string
	given       llm.Config
	temperature float64
	extra       string
}

// addLLMFlags adds --ROLE-*, and the --llm-cache that all roles share. The
// environment is read later, so that --help shows nothing from it.
func addLLMFlags(fs *pflag.FlagSet, role string) *llmFlags {
	f := &llmFlags{fs: fs, role: role}
	timeout, temperature := llm.DefaultTimeout, "the server's"
	switch role {
	case "policy", "drafter":
		timeout = 10 * time.Minute
	case "judge", "reader":
		temperature = "0"
	}
	fs.StringVar(&f.given.Model, role+"-model", "", fmt.Sprintf("the %s's model `NAME` (default $%s)", role, f.variable("MODEL")))
	fs.StringVar(&f.given.URL, role+"-url", "", fmt.Sprintf("its OpenAI-compatible `URL` (default $OPENAI_BASE_URL); the key is $%s or $OPENAI_API_KEY", f.variable("API_KEY")))
	fs.Float64Var(&f.temperature, role+"-temperature", 0, "its sampling temperature (default "+temperature+")")
	fs.IntVar(&f.given.MaxTokens, role+"-max-tokens", 0, "the most tokens in one of its replies, reasoning included")
	fs.IntVar(&f.given.Concurrency, role+"-concurrency", llm.DefaultConcurrency, "the most calls to it at once")
	fs.DurationVar(&f.given.Timeout, role+"-timeout", timeout, "how long one call to it may take")
	fs.StringVar(&f.extra, role+"-extra", "", "a `JSON` object of further fields for its requests")
	if fs.Lookup("llm-cache") == nil {
		fs.String("llm-cache", "", "keep every model's replies in `DIR`, so that a run repeats exactly and for free")
	}
	return f
}

func (f *llmFlags) variable(name string) string {
	return "WILDGYM_" + strings.ToUpper(f.role) + "_" + name
}

// config returns a Config whose Model is "" if the role has none.
func (f *llmFlags) config() (llm.Config, error) {
	c := f.given
	c.Model = cmp.Or(c.Model, os.Getenv(f.variable("MODEL")))
	if c.Model == "" {
		if c.URL != "" {
			return c, fmt.Errorf("--%s-url needs --%[1]s-model", f.role)
		}
		return c, nil
	}
	c.Key = cmp.Or(os.Getenv(f.variable("API_KEY")), os.Getenv("OPENAI_API_KEY"))
	c.URL = cmp.Or(c.URL, os.Getenv("OPENAI_BASE_URL"))
	if c.URL == "" {
		if c.Key == "" {
			return c, fmt.Errorf("the %s's model %s needs a server: give --%[1]s-url, or set OPENAI_BASE_URL or OPENAI_API_KEY", f.role, c.Model)
		}
		c.URL = "https://api.openai.com/v1"
	}
	if f.fs.Changed(f.role+"-temperature") || f.role == "judge" {
		c.Temperature = &f.temperature
	}
	if f.extra != "" {
		var err error
		if c.Extra, err = jsonv.Parse(f.extra); err != nil {
			return c, fmt.Errorf("--%s-extra is not JSON: %w", f.role, err)
		}
	}
	c.CacheDir = f.fs.Lookup("llm-cache").Value.String()
	if err := c.Check(); err != nil {
		return c, fmt.Errorf("the %s's model (--%[1]s-*): %w", f.role, err)
	}
	return c, nil
}
