package page

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// wordIndex lists the tasks in which each word occurs, so that a search opens no
// dialogue. Tasks are numbered through the whole page, in the order of its rows.
type wordIndex struct {
	words map[string]*postings
	tasks int
}

// postings holds the gaps between a word's task numbers, in base 36, each after a space.
type postings struct {
	gaps []byte
	next int // the last task's number, plus 1
}

// addTask takes the task's own words: what was said, called and returned, and why it was graded so.
func (x *wordIndex) addTask(grade *pb.Grade, trace *pb.Trace) {
	for _, event := range trace.GetEvents() {
		x.add(event.GetText(), event.GetTool(), event.GetArguments())
	}
	for _, reason := range grade.Reasons {
		x.add(reason.Detail)
	}
	x.tasks++
}

func (x *wordIndex) add(texts ...string) {
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), partsWords) {
			list := x.words[word]
			if list == nil {
				list = &postings{}
				x.words[strings.Clone(word)] = list
			}
			if list.next <= x.tasks {
				list.gaps = strconv.AppendInt(append(list.gaps, ' '), int64(x.tasks-list.next), 36)
				list.next = x.tasks + 1
			}
		}
	}
}

// partsWords must agree with searchWords in search.js.
func partsWords(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.N, unicode.M) }

// columns returns the words, and the postings of each.
func (x *wordIndex) columns() map[string][]string {
	words := append([]string{}, slices.Sorted(maps.Keys(x.words))...)
	gaps := make([]string, len(words))
	for i, word := range words {
		gaps[i] = string(x.words[word].gaps[1:])
	}
	return map[string][]string{"words": words, "gaps": gaps}
}
