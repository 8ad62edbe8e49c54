// Package env plays one episode as a state machine: it runs the agent's calls,
// lets the simulated user react, and has each task graded as it ends.
//
// Whatever happens becomes an entry of the episode's record, and only apply lets
// an entry change the episode. Live play decides on entries, by asking the tools,
// the user and the reward. Restore and Fork apply stored ones, and decide nothing.
//
// The package is the server's own, not a public API.
package env
