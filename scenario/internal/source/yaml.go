package source

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/textfile"
)

// maxAliased bounds the bytes that the aliases of a file may stand for, since a
// few lines of them can stand for terabytes.
const maxAliased = textfile.MaxBytes

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// yamlDocs yields each document of a file, or its items if it is a list.
func yamlDocs(path string, yield func(Doc, error) bool) {
	text, err := textfile.Read(path)
	if err != nil {
		yield(Doc{Path: path}, err)
		return
	}
	yamlText(path, text, yield)
}

// YAML yields the records of a text that is in hand. Messages call it path.
func YAML(path, text string) iter.Seq2[Doc, error] {
	return func(yield func(Doc, error) bool) { yamlText(path, text, yield) }
}

func yamlText(path, text string, yield func(Doc, error) bool) {
	var err error
	c := converter{path: path, anchors: map[*yaml.Node]anchored{}}
	for decoder, position := yaml.NewDecoder(strings.NewReader(text)), 0; ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			yield(Doc{Path: path}, syntaxError(path, text, err))
			return
		}
		nodes := root.Content
		if len(nodes) == 0 || nodes[0].ShortTag() == "!!null" {
			continue
		} else if nodes[0].Kind == yaml.SequenceNode {
			nodes = nodes[0].Content
		}
		for _, n := range nodes {
			d := Doc{Path: path, Line: n.Line, Position: position, lines: sync.OnceValue(func() map[string]int { return linesOf(n, 0) })}
			d.Value, err = c.value(n, 0)
			if position++; !yield(d, err) || err != nil {
				return
			}
		}
	}
}

// syntaxError adds the causes that are hard to see, and that the library's words hide.
func syntaxError(path, text string, err error) error {
	line := 0
	if m := yamlError.FindStringSubmatch(err.Error()); m != nil {
		line, _ = strconv.Atoi(m[1])
	}
	cause, lines := yamlError.ReplaceAllString(err.Error(), ""), strings.Split(text, "\n")
	// The library may name the line before or after the fault.
	switch near := "\n" + strings.Join(lines[min(max(line-2, 0), len(lines)):min(line+1, len(lines))], "\n"); {
	case strings.Contains(near, "\n\t"):
		cause += "; indent with spaces, not tabs"
	case strings.Contains(near, "\u00a0"):
		cause += "; there is a no-break space (U+00A0) here or on the line before"
	case strings.Contains(near, "\n```"):
		cause += "; remove the ``` fence"
	case strings.Contains(cause, "mapping values"), strings.Contains(cause, "expected ','"):
		cause += `; put text that holds ": ", "?" or brackets in quotes`
	}
	return &textfile.Error{Path: path, Line: line, Err: errors.New("bad YAML: " + cause)}
}

func linesOf(root *yaml.Node, offset int) map[string]int {
	lines := map[string]int{}
	var walk func(n *yaml.Node, place string, line int)
	walk = func(n *yaml.Node, place string, line int) {
		lines[place] = line + offset
		for i, child := range n.Content {
			if n.Kind == yaml.SequenceNode {
				walk(child, Item(place, i), child.Line)
			} else if i%2 == 1 {
				walk(child, Key(place, n.Content[i-1].Value), n.Content[i-1].Line)
			}
		}
	}
	walk(root, "", root.Line)
	return lines
}

type converter struct {
	path          string
	anchors       map[*yaml.Node]anchored
	size, aliased int // about the bytes of JSON so far, and the part of them that aliases gave
	deepest       int
}

type anchored struct {
	value        jsonv.Value
	size, height int
}

func (c *converter) errorf(n *yaml.Node, format string, args ...any) (jsonv.Value, error) {
	return jsonv.Value{}, &textfile.Error{Path: c.path, Line: n.Line, Err: fmt.Errorf(format, args...)}
}

func (c *converter) value(n *yaml.Node, depth int) (v jsonv.Value, err error) {
	before, outer := c.size, c.deepest
	c.size, c.deepest = c.size+len(n.Value)+2, depth
	switch {
	case depth > jsonv.MaxDepth:
	case n.Kind == yaml.AliasNode:
		a, done := c.anchors[n.Alias]
		if !done {
			return c.errorf(n, "the alias *%s must stand for a value that is complete before it", n.Value)
		}
		v, c.size, c.aliased, c.deepest = a.value, c.size+a.size, c.aliased+a.size, depth+a.height
		if c.aliased > maxAliased {
			return c.errorf(n, "aliases stand for more than the limit of %d MiB", maxAliased>>20)
		}
	case n.Kind == yaml.MappingNode:
		v, err = c.mapping(n, depth+1)
	case n.Kind == yaml.SequenceNode:
		items := make([]jsonv.Value, len(n.Content))
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = c.value(n.Content[i], depth+1)
		}
		v = jsonv.NewArray(items...)
	default:
		v, err = c.scalar(n)
	}
	if err == nil && c.deepest > jsonv.MaxDepth {
		return c.errorf(n, "nested deeper than the limit of %d", jsonv.MaxDepth)
	}
	if n.Anchor != "" {
		c.anchors[n] = anchored{v, c.size - before, c.deepest - depth}
	}
	c.deepest = max(c.deepest, outer)
	return v, err
}

func (c *converter) mapping(n *yaml.Node, depth int) (jsonv.Value, error) {
	var members []jsonv.Member
	at, own := map[string]int{}, map[string]bool{}
	set := func(m jsonv.Member, replace bool) {
		if i, ok := at[m.Key]; !ok {
			at[m.Key], members = len(members), append(members, m)
		} else if replace {
			members[i] = m
		}
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		key := n.Content[i]
		if key.Kind != yaml.ScalarNode {
			return c.errorf(key, "a key must be plain text")
		} else if own[key.Value] {
			return c.errorf(key, "the key %q is given twice", key.Value)
		}
		own[key.Value], c.size = true, c.size+len(key.Value)
		v, err := c.value(n.Content[i+1], depth)
		if err != nil {
			return v, err
		}
		if key.ShortTag() != "!!merge" {
			set(jsonv.Member{Key: key.Value, Value: v}, true)
			continue
		}
		for _, merged := range asList(v) {
			if merged.Kind() != jsonv.Object {
				return c.errorf(key, "<< merges objects, not %s", merged.Kind())
			}
			for _, m := range merged.Members() {
				set(m, false)
			}
		}
	}
	return jsonv.NewObject(members...), nil
}

// scalar reads a plain scalar as a number only if JSON would, so that dates, zip
// codes such as 02134 and phone numbers such as +15550100 stay as they are written.
func (c *converter) scalar(n *yaml.Node) (jsonv.Value, error) {
	tag, tagged := n.ShortTag(), n.Style&yaml.TaggedStyle != 0
	switch {
	case tag == "!!null":
		return jsonv.NewNull(), nil
	case tag == "!!bool":
		return jsonv.NewBool(strings.EqualFold(n.Value, "true")), nil
	case n.Style == 0, tag == "!!int", tag == "!!float":
		if v, err := jsonv.Parse(n.Value); err == nil && v.Kind() == jsonv.Number {
			return v, nil
		}
	}
	if tagged && tag != "!!str" && tag != "!!timestamp" {
		return c.errorf(n, "%s %q has no JSON form; put text that starts with ! in quotes", n.Tag, n.Value)
	}
	return jsonv.NewString(n.Value), nil
}
