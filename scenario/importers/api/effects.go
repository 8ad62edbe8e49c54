package api

import (
	"errors"
	"slices"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

// create finishes a tool that makes a record: its words, and the fields that no parameter gives.
func (t *tool) create(leaves []leaf) error {
	e := t.of
	if err := t.insist(leaves); err != nil {
		return err
	}
	t.demandContent(leaves)
	t.avoidPairs(leaves)
	for _, l := range leaves {
		param := t.params.Get(l.path)
		if !param.IsZero() && param.Get("role").IsZero() && (l.required || param.Get("required").Bool()) && !t.isParent(l.path) {
			t.params = t.params.With(l.path, merged(param, object("default", defaultFor(t.drawn[l.path], l))))
		}
	}
	switch noun := withArticle(e.noun); {
	case t.deed:
		t.decl = merged(t.decl, object("say", t.deedPhrases()))
		// Its result must say that it worked.
		if e.find(leaf{path: "success"}) == nil {
			e.fields = append(e.fields, &field{name: "success", key: "success", decl: object("type", "boolean", "quiet", true)})
		}
		t.notes = append(t.notes, "No record shows what it does, so it only stores the request.")
	case createVerbs[t.verb] && !setOf("create add new make insert")[t.verb] && (t.verb != "post" || t.Method == ""):
		t.decl = merged(t.decl, object("say", t.verb+" "+noun))
	}
	set := jsonv.NewObject()
	for _, f := range e.fields {
		words := wordsOf(f.name)
		switch kind := typeOf(f.decl); {
		case t.stands(f) || f.list():
		case kind == domain.Boolean:
			set = set.With(f.name, jsonv.NewBool(setOf("active enabled success").any(words)))
		case f.decl.Get("adjective").Bool():
			set = set.With(f.name, firstStage(f))
		case (kind == domain.Date || kind == domain.DateTime) && setOf("created updated modified").any(words):
			set = set.With(f.name, jsonv.NewString("$today"))
		}
	}
	t.decl = merged(t.decl, object("set", set))
	return nil
}

var firstStages = []string{"new", "draft", "open", "pending", "created", "placed", "queued", "scheduled", "active"}

func firstStage(f *field) jsonv.Value {
	values := f.decl.Get("values").Items()
	for _, stage := range firstStages {
		if i := slices.IndexFunc(values, func(v jsonv.Value) bool { return strings.EqualFold(v.Str(), stage) }); i >= 0 {
			return values[i]
		}
	}
	return values[0]
}

// insist requires the main parameters of a create whose schema requires none, since nobody wants an empty record.
func (t *tool) insist(leaves []leaf) error {
	var optional []leaf
	for _, l := range leaves {
		param := t.params.Get(l.path)
		switch {
		case param.IsZero() || !param.Get("role").IsZero() || t.isParent(l.path):
		case l.required || param.Get("required").Bool():
			return nil
		case l.Type() != "boolean":
			optional = append(optional, l)
		}
	}
	if len(optional) == 0 {
		if len(t.params.Members()) == 0 || t.deed {
			return errors.New("it takes nothing that a user could ask for")
		}
		return nil
	}
	main := optional[max(0, slices.IndexFunc(optional, func(l leaf) bool { return statedDefault(l).IsZero() && !unknown(t.drawn[l.path]) }))]
	if i := slices.IndexFunc(optional, func(l leaf) bool { return t.of.find(l) == t.of.label }); i >= 0 {
		main = optional[i]
	}
	t.require(main.path)
	return nil
}

// demandContent requires the text of what is sent. An API that takes it in several forms requires none of them.
func (t *tool) demandContent(leaves []leaf) {
	texts := slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool {
		return !setOf("text html body content message")[l.words()] || t.params.Get(l.path).IsZero()
	})
	if len(texts) == 0 || slices.ContainsFunc(texts, func(l leaf) bool { return l.required || t.params.Get(l.path).Get("required").Bool() }) {
		return
	}
	if t.verb == "send" || t.verb == "post" {
		t.require(texts[0].path)
	}
}

// avoidPairs keeps users from a choice that an optional ref goes with, as the ticket type "event" does with an event.
func (t *tool) avoidPairs(leaves []leaf) {
	for _, ref := range leaves {
		f := t.of.find(ref)
		if ref.required || f == nil || f.to == nil || t.params.Get(ref.path).IsZero() {
			continue
		}
		for _, l := range leaves {
			others := slices.DeleteFunc(l.Enum(), func(v jsonv.Value) bool { return key(v.Str()) == lastWord(f.to.noun) })
			if param := t.params.Get(l.path); !param.IsZero() && len(others) > 0 && len(others) < len(l.Enum()) {
				t.params = t.params.With(l.path, merged(param, object("values", others)))
				t.params = t.params.With(ref.path, merged(t.params.Get(ref.path), object("quiet", true)))
				t.notes = append(t.notes, "Users avoid a value that seems to need another parameter: "+l.path+" and "+ref.path+".")
			}
		}
	}
}

func (t *tool) require(name string) {
	t.params = t.params.With(name, merged(t.params.Get(name), object("required", true)))
}

// deedPhrases are the ways to ask for a deed. The last names no parameter.
func (t *tool) deedPhrases() []string {
	plain := command(t.intent)
	if selector := t.selector(); selector != "" && !t.params.Get(selector).IsZero() {
		_, object, _ := strings.Cut(plain, " ")
		return []string{"{" + selector + "} " + object, plain}
	}
	return []string{plain}
}

// stagesOf are the values of a status that a verb leads to, where they are not its participle.
var stagesOf = map[string]string{
	"reopen": "open", "activate": "active", "deactivate": "inactive", "resume": "active", "start": "running",
	"cancel": "cancelled", "complete": "done", "unpublish": "draft", "restore": "active", "close": "close",
}

// act guesses an action's effect: the status that its verb names, its parameters, or else a flag.
func (b *builder) act(t *tool) {
	e := t.of
	say := t.verb + " {}"
	if t.verb == "subscribe" || t.verb == "reply" {
		say = t.verb + " to {}"
	}
	t.decl = merged(t.decl, object("say", say))
	reached := []string{participle(t.verb), stagesOf[t.verb], t.verb}
	for _, f := range e.fields {
		values := f.decl.Get("values").Items()
		i := slices.IndexFunc(values, func(v jsonv.Value) bool { return v.Str() != "" && slices.Contains(reached, strings.ToLower(v.Str())) })
		if i < 0 && typeOf(f.decl) == domain.Text && f.decl.Get("adjective").Bool() && undoes(t.verb) == "" {
			i, values = len(values), append(slices.Clone(values), jsonv.NewString(reached[0]))
			f.decl = f.decl.With("values", jsonv.NewArray(values...))
		}
		if i >= 0 && (f.decl.Get("adjective").Bool() || typeOf(f.decl) == domain.Enum && !f.list() && values[i].Str() != t.verb) {
			f.decl = merged(f.decl, object("adjective", true))
			t.effect(f, values[i], values[i].Str())
			t.whileEarly(f)
			return
		}
	}
	takesValue := func(m jsonv.Member) bool {
		return m.Value.Get("role").IsZero() && t.Input.Property(m.Key) != nil && t.requires(m.Key)
	}
	if slices.ContainsFunc(t.params.Members(), takesValue) {
		t.notes = append(t.notes, "Its effect is a guess: it stores its parameters.")
		return
	}
	state, on := participle(t.verb), true
	if undone := undoes(t.verb); undone != "" {
		state, on = participle(undone), false
	}
	i := slices.IndexFunc(e.fields, func(f *field) bool { return typeOf(f.decl) == domain.Boolean && lastWord(spaced(f.name)) == state })
	if i < 0 {
		name := "is_" + state
		i, e.fields = len(e.fields), append(e.fields, &field{name: name, key: key(name), decl: worded(object("type", "boolean"), leaf{path: name})})
	}
	if !on {
		state = "not " + state
	}
	t.effect(e.fields[i], jsonv.NewBool(on), state)
}

// whileEarly lets a record be cancelled only in its first stages, if its status has any. Nobody cancels what was delivered.
func (t *tool) whileEarly(f *field) {
	early := slices.DeleteFunc(slices.Clone(f.decl.Get("values").Items()), func(v jsonv.Value) bool {
		return !slices.Contains(firstStages, strings.ToLower(v.Str()))
	})
	if t.verb == "cancel" && typeOf(f.decl) == domain.Enum && len(early) > 0 {
		t.decl = merged(t.decl, object("needs", object(f.name, early), "refusal", "The "+t.of.noun+" can no longer be cancelled."))
	}
}

func (t *tool) requires(name string) bool {
	return slices.ContainsFunc(inputLeaves(t.Input, nil), func(l leaf) bool { return l.path == name && l.required })
}

func (t *tool) effect(f *field, v jsonv.Value, state string) {
	needs := jsonv.NewObject().With(f.name, jsonv.NewObject().With("not", v))
	refusal := "The " + t.of.noun + " is " + state + " already."
	t.decl = merged(t.decl, object("needs", needs, "refusal", refusal, "set", jsonv.NewObject().With(f.name, v)))
	t.notes = append(t.notes, "Its effect is a guess: "+f.name+" becomes "+v.Text()+".")
}
