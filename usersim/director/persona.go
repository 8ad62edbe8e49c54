package director

// Persona is a way of writing, and a temper.
type Persona struct {
	Name  string
	Style string // for the live voice
	// Patience is the number of needless turns that the user puts up with in a task.
	Patience int
}
