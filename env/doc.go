// Package env plays one episode as a state machine: it runs the agent's calls,
// lets the simulated user react, and has each task graded as it ends. The only
// I/O is LLM calls, whose outputs go into the episode's log, so that replaying
// the log rebuilds the episode. The package is the server's own, not a public API.
package env
