package server

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/wildgym/wildgym/env"
	"github.com/wildgym/wildgym/internal/llm"
)

// Metrics are one server's Prometheus metrics. They are made before it, so that
// its LLM clients can report to them. No label holds anything that a client chose.
type Metrics struct {
	registry *prometheus.Registry
	factory  promauto.Factory

	started, steps, repeats, panics   prometheus.Counter
	ended, tasks, truncations, errors *prometheus.CounterVec
	userTurns, llmCalls, llmTokens    *prometheus.CounterVec
	stepSeconds, episodeReward        prometheus.Observer
	taskReward, llmSeconds            *prometheus.HistogramVec
}

// NewMetrics returns metrics at zero.
func NewMetrics() *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry()}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	m.factory = promauto.With(prometheus.WrapRegistererWithPrefix("wildgym_", m.registry))
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return m.factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	histogram := func(name, help string, buckets []float64, labels ...string) *prometheus.HistogramVec {
		return m.factory.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, labels)
	}
	rewards := []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.8, 0.85, 0.9, 0.95, 1}

	m.started = counter("episodes_started_total", "Episodes begun by Reset, Restore or Fork.").WithLabelValues()
	m.ended = counter("episodes_ended_total", "Episodes that left the server.", "outcome")
	m.episodeReward = histogram("episode_reward", "Rewards of closed episodes; those given up have none.", rewards).WithLabelValues()
	m.steps = counter("steps_total", "Steps played.").WithLabelValues()
	m.stepSeconds = histogram("step_seconds", "Time to play a step, LLM calls included.", prometheus.ExponentialBuckets(16e-6, 4, 12)).WithLabelValues()
	m.tasks = counter("tasks_total", "Tasks of graded episodes.", "type", "status", "success")
	m.taskReward = histogram("task_reward", "Rewards of the tasks of graded episodes.", rewards, "type")
	m.truncations = counter("truncations_total", "Episodes whose agent ran into a limit.", "limit")
	m.userTurns = counter("user_turns_total", "Messages of the simulated user.", "voice")
	m.llmCalls = counter("llm_calls_total", "Tries at an LLM call.", "role", "outcome")
	m.llmSeconds = histogram("llm_seconds", "Latency of the LLM calls that were answered.", prometheus.ExponentialBuckets(0.05, 2, 13), "role")
	m.llmTokens = counter("llm_tokens_total", "Tokens of LLM calls.", "role", "kind")
	m.errors = counter("errors_total", "Calls and batch items that got an error status.", "code")
	m.repeats = counter("repeats_total", "Repeated calls that got their first reply again.").WithLabelValues()
	m.panics = counter("panics_total", "Panics, each confined to one episode.").WithLabelValues()

	// An alert cannot see the first rise of a series that did not exist before.
	m.ended.WithLabelValues("given_up")
	m.ended.WithLabelValues("expired")
	m.userTurns.WithLabelValues("fallback")
	m.errors.WithLabelValues("Unavailable")
	return m
}

func (m *Metrics) watch(live *atomic.Int64) {
	m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "episodes_live", Help: "Episodes that are held now."}, func() float64 { return float64(live.Load()) })
}

// ObserveLLM returns the hook for one role's llm.Config.
func (m *Metrics) ObserveLLM(role string) func(llm.Observation) {
	failed := m.llmCalls.WithLabelValues(role, "error")
	return func(o llm.Observation) {
		switch {
		case errors.Is(o.Err, context.Canceled):
			m.llmCalls.WithLabelValues(role, "cancelled").Inc()
		case o.Err != nil:
			failed.Inc()
		case o.Cached:
			m.llmCalls.WithLabelValues(role, "cached").Inc()
		default:
			m.llmCalls.WithLabelValues(role, "ok").Inc()
			m.llmSeconds.WithLabelValues(role).Observe(o.Duration.Seconds())
			m.llmTokens.WithLabelValues(role, "prompt").Add(float64(max(o.Usage.PromptTokens, 0)))
			m.llmTokens.WithLabelValues(role, "completion").Add(float64(max(o.Usage.CompletionTokens, 0)))
		}
	}
}

func (m *Metrics) observeStep(out *env.Outcome, took time.Duration) {
	m.steps.Inc()
	m.stepSeconds.Observe(took.Seconds())
	m.observeUser(out.Messages)
	if out.Truncated {
		m.truncations.WithLabelValues(out.Limit).Inc()
	}
}

func (m *Metrics) observeUser(messages []env.Message) {
	for i := range messages {
		if user := messages[i].User; user != nil {
			m.userTurns.WithLabelValues(string(user.Voice)).Inc()
		}
	}
}

func (m *Metrics) observeClose(s *env.Summary) {
	if s.Failure != "" {
		return
	}
	m.episodeReward.Observe(s.Reward)
	for _, r := range s.Grades {
		m.tasks.WithLabelValues(string(r.Task.Type), string(r.Status), strconv.FormatBool(r.Success)).Inc()
		m.taskReward.WithLabelValues(string(r.Task.Type)).Observe(r.Reward)
	}
}
