package api

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
	"github.com/wildgym/wildgym/scenario/internal/source"
)

// YAML returns the domain's file. Comments say what was guessed and what was left out.
func (d *Draft) YAML() ([]byte, error) {
	root := d.node(d.domain, nil)
	root.HeadComment = comment(append([]string{
		fmt.Sprintf("Imported from %s. Edit it freely; the format is in wildgym's docs/domains.md.", d.source()),
		"The agent sees each tool's description and parameters. The rest is inferred.",
	}, d.notes[""]...))
	if d.leftOut != nil {
		root.FootComment = comment(append([]string{"Left out:"}, d.omissions()...))
	}
	return encode(root)
}

func encode(root *yaml.Node) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(root); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return out.Bytes(), err
}

func (d *Draft) source() string {
	if d.api.Title == "" {
		return d.api.Format
	}
	return fmt.Sprintf("%s (%s)", clip(d.api.Title, 80), d.api.Format)
}

func comment(lines []string) string {
	for i := range lines {
		lines[i] = "# " + oneLine(lines[i])
	}
	return strings.Join(lines, "\n")
}

// node lays a value out: a line for each key of an entity or a tool, and for each field.
func (d *Draft) node(v jsonv.Value, path []string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text()}
	switch v.Kind() {
	case jsonv.String:
		n.Tag = "!!str"
		if strings.ContainsFunc(n.Value, func(r rune) bool { return r < ' ' }) {
			n.Style = yaml.DoubleQuotedStyle
		}
		return n
	case jsonv.Array:
		n = &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v.Items() {
			n.Content = append(n.Content, d.node(item, append(slices.Clip(path), "")))
		}
	case jsonv.Object:
		if names := bareNames(v); len(path) == 3 && path[2] == "params" && names != nil {
			return d.node(value(names), append(slices.Clip(path), ""))
		}
		n = &yaml.Node{Kind: yaml.MappingNode}
		for _, m := range v.Members() {
			name := d.node(jsonv.NewString(m.Key), nil)
			if len(path) == 1 {
				name.HeadComment = comment(d.remarks(path[0], m.Key))
			}
			n.Content = append(n.Content, name, d.node(m.Value, append(slices.Clip(path), m.Key)))
		}
	default:
		return n
	}
	if !inLines(path, v) {
		n.Style = yaml.FlowStyle
	}
	return n
}

// bareNames returns an object's keys, if it says nothing more.
func bareNames(v jsonv.Value) []string {
	var names []string
	for _, m := range v.Members() {
		if m.Value.String() != "{}" {
			return nil
		}
		names = append(names, m.Key)
	}
	return names
}

func inLines(path []string, v jsonv.Value) bool {
	switch len(path) {
	case 0:
		return true
	case 1:
		return path[0] != "style"
	case 2:
		return path[0] != "rules"
	case 3:
		return slices.Contains([]string{"fields", "returns", "records", "params"}, path[2]) && len(v.String()) > 80
	}
	return false
}

func (d *Draft) remarks(section, name string) []string {
	notes := slices.Clone(d.notes[source.Key(section, name)])
	if op := d.operations[name]; section == "tools" && op != nil && op.Method != "" {
		notes = slices.Insert(notes, 0, op.Method+" "+op.Path)
	}
	return notes
}

// omissions has a line for each reason, with every operation that it applies to.
func (d *Draft) omissions() []string {
	var reasons []string
	names := map[string][]string{}
	for _, o := range d.leftOut {
		if names[o.why] == nil {
			reasons = append(reasons, o.why)
		}
		names[o.why] = append(names[o.why], o.Name)
	}
	lines := make([]string, len(reasons))
	for i, why := range reasons {
		lines[i] = oneLine(fmt.Sprintf("%s: %s", strings.Join(names[why], ", "), why))
	}
	return lines
}

// Summary says what was understood, what was guessed and what was left out. loaded is the draft's domain.
func (d *Draft) Summary(loaded *domain.Domain) string {
	lines := []string{fmt.Sprintf("Read %s. Operations: %d.", d.source(), len(d.api.Operations)), "", fmt.Sprintf("Understood (%d):", len(loaded.Tools))}
	add := func(format string, args ...any) { lines = append(lines, "  "+oneLine(fmt.Sprintf(format, args...))) }
	for _, e := range append(slices.Clone(loaded.Entities), nil) {
		var tools []string
		for _, t := range loaded.Tools {
			if t.Of == e {
				tools = append(tools, fmt.Sprintf("%s (%s)", t.Name, t.Op))
			}
		}
		if e != nil {
			add("%s: %s", describe(e), strings.Join(tools, ", "))
		} else if tools != nil {
			add("look-ups: %s", strings.ReplaceAll(strings.Join(tools, ", "), " (lookup)", ""))
		}
	}
	lines = append(lines, "", "Guessed:")
	add("How values are drawn and what people call things, from names, types, formats and examples.")
	for _, note := range d.notes[""][:min(len(d.notes[""]), 20)] {
		add("%s", note)
	}
	for _, section := range []string{"entities", "tools"} {
		for _, line := range d.guesses(section) {
			add("%s", line)
		}
	}
	if d.leftOut != nil {
		lines = append(lines, "", fmt.Sprintf("Left out (%d):", len(d.leftOut)))
	}
	for _, line := range d.omissions() {
		names, why, _ := strings.Cut(line, ": ")
		add("%s: %s", some(strings.Split(names, ", ")), why)
	}
	return oneLine(lines[0]) + "\n" + strings.Join(lines[1:], "\n") + "\n"
}

func describe(e *domain.Entity) string {
	var refs []string
	for _, f := range e.Fields {
		if f.To != nil && !slices.Contains(refs, f.To.Name) {
			refs = append(refs, f.To.Name)
		}
	}
	if refs == nil {
		return e.Name
	}
	return fmt.Sprintf("%s, which refers to %s", e.Name, strings.Join(refs, " and "))
}

// guesses gathers a section's notes by how they start. The file has each in full.
func (d *Draft) guesses(section string) []string {
	var leads []string
	names := map[string][]string{}
	for _, m := range d.domain.Get(section).Members() {
		for _, note := range d.notes[source.Key(section, m.Key)] {
			lead, _, _ := strings.Cut(strings.TrimSuffix(note, "."), ":")
			if names[lead] == nil {
				leads = append(leads, lead)
			}
			names[lead] = append(names[lead], m.Key)
		}
	}
	for i, lead := range leads {
		leads[i] = fmt.Sprintf("%s: %s", lead, some(names[lead]))
	}
	return leads
}
