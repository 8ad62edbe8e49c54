package retail

import (
	"regexp"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario"
)

// itemsIn returns what each item is, by its id: "Desk Lamp: white, USB".
func itemsIn(db jsonv.Value) map[string]string {
	items := map[string]string{}
	for _, product := range db.Get("products").Members() {
		for _, variant := range product.Value.Get("variants").Members() {
			var options []string
			for _, option := range variant.Value.Get("options").Members() {
				options = append(options, option.Value.Text())
			}
			items[variant.Key] = product.Value.Get("name").Str() + ": " + strings.Join(options, ", ")
		}
	}
	return items
}

var namedItem = regexp.MustCompile(`item \d+`)

// describeItems says in the task's proposals what their items are. A customer knows
// no item's id, and a live one rightly does not agree to what it cannot check.
func (d *Domain) describeItems(t *scenario.Task) {
	describe := func(item string) string {
		what := d.items[strings.TrimPrefix(item, "item ")]
		if what == "" {
			return item
		}
		return item + " (" + what + ")"
	}
	for _, graph := range append([]scenario.Graph{t.Detour}, t.Golden...) {
		for i := range graph {
			if graph[i].Kind == scenario.Confirm {
				graph[i].Text = namedItem.ReplaceAllStringFunc(graph[i].Text, describe)
			}
		}
	}
}
