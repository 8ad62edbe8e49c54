package spec

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
)

const (
	maxFiles     = 5000
	longestChain = 20 // of references to references
	// filesKey is where a bundle keeps the other files, by number.
	filesKey = "x-wildgym-files"
	// unresolvedKey stands where a $ref could not be followed.
	unresolvedKey = "x-wildgym-unresolved"
)

// A resolver follows the references within one document.
type resolver struct {
	root    jsonv.Value
	indexes map[string]map[string]jsonv.Value // of large objects, by pointer
	schemas map[string]*Schema                // by reference; nil while one is being read
}

func newResolver(root jsonv.Value) *resolver {
	return &resolver{root: root, indexes: map[string]map[string]jsonv.Value{}, schemas: map[string]*Schema{}}
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// target returns what a reference such as #/components/schemas/Pet points at, which may be absent.
func (r *resolver) target(ref string) jsonv.Value {
	pointer, local := strings.CutPrefix(ref, "#")
	if unescaped, err := url.PathUnescape(pointer); err == nil {
		pointer = unescaped
	}
	if !local || pointer != "" && pointer[0] != '/' {
		return jsonv.Value{}
	}
	v, at := r.root, ""
	for _, step := range strings.Split(pointer, "/")[1:] {
		v, at = r.child(v, at, pointerEscapes.Replace(step)), at+"/"+step
	}
	return v
}

func (r *resolver) child(v jsonv.Value, at, key string) jsonv.Value {
	if v.Kind() == jsonv.Array {
		return v.At(key)
	}
	if len(v.Members()) < 32 {
		return v.Get(key)
	}
	if r.indexes[at] == nil {
		r.indexes[at] = map[string]jsonv.Value{}
		for _, m := range v.Members() {
			r.indexes[at][m.Key] = m.Value
		}
	}
	return r.indexes[at][key]
}

// A bundler joins a description's files into one document, in which every $ref is
// local and leads somewhere. So no later step can open a URL or another file.
type bundler struct {
	folder  string
	files   map[string]*resolver // by path from folder; "" is the description, and nil a file that is unreadable
	numbers map[string]int
	queue   []string
	notes   []string
}

func bundle(root jsonv.Value, folder string) (jsonv.Value, []string) {
	b := bundler{folder: folder, files: map[string]*resolver{"": newResolver(root)}, numbers: map[string]int{}}
	root = b.rewrite(root, "")
	var files []jsonv.Member
	for i := 0; i < len(b.queue); i++ {
		name := b.queue[i]
		files = append(files, jsonv.Member{Key: "f" + strconv.Itoa(i), Value: b.rewrite(b.files[name].root, name)})
	}
	return root.With(filesKey, jsonv.NewObject(files...)), b.notes
}

func (b *bundler) rewrite(v jsonv.Value, file string) jsonv.Value {
	switch v.Kind() {
	case jsonv.Array:
		items := slices.Clone(v.Items())
		for i := range items {
			items[i] = b.rewrite(items[i], file)
		}
		return jsonv.NewArray(items...)
	case jsonv.Object:
		members := slices.Clone(v.Members())
		for i, m := range members {
			if m.Key == "$ref" && m.Value.Kind() == jsonv.String {
				members[i] = b.reference(m.Value.Str(), file)
			} else {
				members[i].Value = b.rewrite(m.Value, file)
			}
		}
		return jsonv.NewObject(members...)
	}
	return v
}

func (b *bundler) reference(ref, from string) jsonv.Member {
	unresolved := func(why string) jsonv.Member {
		b.notes = append(b.notes, fmt.Sprintf("the $ref %q was not followed: %s", ref, why))
		return jsonv.Member{Key: unresolvedKey, Value: jsonv.NewString(ref)}
	}
	name, pointer, _ := strings.Cut(ref, "#")
	file := from
	if strings.Contains(name, ":") || strings.HasPrefix(name, "//") {
		return unresolved("wildgym opens no URL")
	}
	if name != "" {
		if file = path.Join(path.Dir(from), name); path.IsAbs(name) || !filepath.IsLocal(file) {
			return unresolved("it leaves the description's folder")
		}
	}
	if b.open(file) == nil {
		return unresolved("its file cannot be read")
	}
	if !b.ends(file, "#"+pointer) {
		return unresolved("it leads nowhere")
	}
	if file != "" {
		pointer = fmt.Sprintf("/%s/f%d%s", filesKey, b.numbers[file], pointer)
	}
	return jsonv.Member{Key: "$ref", Value: jsonv.NewString("#" + pointer)}
}

// ends reports whether a chain of references within a file comes to something.
func (b *bundler) ends(file, ref string) bool {
	for range longestChain {
		target := b.files[file].target(ref)
		if ref = target.Get("$ref").Str(); !strings.HasPrefix(ref, "#") {
			return !target.IsZero()
		}
	}
	return false
}

func (b *bundler) open(file string) *resolver {
	if known, tried := b.files[file]; tried || len(b.files) > maxFiles {
		return known
	}
	b.files[file] = nil
	records, err := read(filepath.Join(b.folder, filepath.FromSlash(file)))
	if err != nil {
		b.notes = append(b.notes, err.Error())
		return nil
	}
	b.files[file], b.numbers[file] = newResolver(records[0]), len(b.queue)
	b.queue = append(b.queue, file)
	return b.files[file]
}
