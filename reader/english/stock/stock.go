// Package stock has the sentences that stand in where a scenario's author wrote
// none. They are part of a scenario's fingerprint, so they must not change.
package stock

// Refusal says that a request cannot be met.
const Refusal = "I am sorry, but I cannot do that."

// Stating gives a value as the answer.
func Stating(value string) string { return "It is " + value + "." }
