package noise

// Rename is a name that the agent is offered in place of a clean one.
type Rename struct {
	Tool      string // the clean name
	Parameter string // the clean name, or empty if it is the tool that is renamed
	Offered   string
}

// Renames lists every name that differs from its clean one.
func (v *View) Renames() (renames []Rename) {
	for _, f := range v.offers {
		if f.name != f.tool.Name {
			renames = append(renames, Rename{Tool: f.tool.Name, Offered: f.name})
		}
		for i, offered := range f.params {
			if offered != f.cleanParams[i] {
				renames = append(renames, Rename{f.tool.Name, f.cleanParams[i], offered})
			}
		}
	}
	return renames
}
