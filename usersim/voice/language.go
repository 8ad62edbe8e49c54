package voice

import (
	"fmt"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Language is what the live user writes in. The zero value is the scenario's own.
type Language struct {
	name    string // in English, for prompts
	foreign bool
}

// ParseLanguage reads a BCP 47 tag, or "".
func ParseLanguage(text string) (Language, error) {
	if text == "" {
		return Language{}, nil
	}
	tag, err := language.Parse(text)
	base, confidence := tag.Base()
	name := display.English.Tags().Name(tag)
	if err != nil || confidence != language.Exact || name == "" {
		return Language{}, fmt.Errorf("language %q is not a known BCP 47 tag, such as es or zh-Hans", text)
	}
	return Language{name: name, foreign: base.String() != "en"}, nil
}

// Foreign reports whether it is other than English, which is all that the rules and the scripted voice know.
func (l Language) Foreign() bool { return l.foreign }
