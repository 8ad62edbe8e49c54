package backend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/scenario/domain"
)

// A cursor is the position of the next record, made to look like a token.
const (
	cursorPrefix = "cur_"
	cursorScale  = 1000003
)

func (c *call) search() (Outcome, error) {
	var matches []jsonv.Value
	filters := c.filters()
	for record := range c.State.All(c.Tool.Of.Table) {
		if passes(record.Value, filters) {
			matches = append(matches, record.Value)
		}
	}
	c.sort(matches)
	from, size, err := c.window(len(matches))
	if err != nil {
		return Outcome{}, err
	}
	to := min(from+size, len(matches))
	outcome := Outcome{Records: matches[min(from, to):to]}
	pager := c.Pager()
	if pager != nil && to < len(matches) {
		outcome.Next = pageAt(pager.Role, to, size)
	}
	if c.unseen {
		return outcome, nil
	}
	rows := make([]jsonv.Value, len(outcome.Records))
	for i, record := range outcome.Records {
		rows[i] = c.render(record)
	}
	if pager == nil && c.Style.List == "" && c.Style.Total == "" {
		outcome.Result = jsonv.NewArray(rows...)
		return outcome, nil
	}
	outcome.Result = wrap(c.listKey(), jsonv.NewArray(rows...))
	if c.Style.Total != "" {
		outcome.Result = Nest(outcome.Result, c.Style.Total, jsonv.NewInt(int64(len(matches))))
	}
	if pager != nil {
		next := outcome.Next
		if next.IsZero() {
			next = jsonv.NewNull()
		}
		outcome.Result = Nest(outcome.Result, cmp.Or(c.Style.Next, "next_"+string(pager.Role)), next)
	}
	return outcome, nil
}

func (c *call) listKey() string { return cmp.Or(c.Style.List, "results") }

// A filter is a parameter that narrows a search, with the value that it was given.
type filter struct {
	*domain.Param
	want jsonv.Value
}

func (c *call) filters() []filter {
	var given []filter
	for _, p := range c.Params {
		want := c.Args.Get(p.Name)
		if p.Target != nil && !want.IsZero() {
			given = append(given, filter{p, want})
		}
	}
	return given
}

func passes(record jsonv.Value, filters []filter) bool {
	for _, f := range filters {
		if !Holds(record.Get(f.Target.Name), f.Match, f.want) {
			return false
		}
	}
	return true
}

// arg returns the argument with this role, which is absent if there is none.
func (c *call) arg(role domain.Role) jsonv.Value {
	if p := c.WithRole(role); p != nil {
		return c.Args.Get(p.Name)
	}
	return jsonv.Value{}
}

func (c *call) sort(records []jsonv.Value) {
	name, descending := strings.CutPrefix(cmp.Or(c.arg(domain.Sort).Str(), c.Order), "-")
	if direction := strings.ToLower(c.arg(domain.Direction).Str()); direction != "" {
		descending = strings.HasPrefix(direction, "desc")
	}
	if c.Tool.Of.Field(name) == nil {
		return
	}
	slices.SortStableFunc(records, func(a, b jsonv.Value) int {
		if descending {
			a, b = b, a
		}
		return domain.Compare(a.Get(name), b.Get(name))
	})
}

// window returns where the page starts, and its size. With no pager, only a limit cuts a list short.
func (c *call) window(matches int) (from, size int, err error) {
	pager := c.Pager()
	size = max(matches, 1)
	if pager != nil {
		size = c.Style.PageSize
	}
	if limit := c.arg(domain.Limit).Float(); limit >= 1 {
		size = int(min(limit, float64(size)))
	}
	if pager == nil || c.Args.Get(pager.Name).IsZero() {
		return 0, size, nil
	}
	position := c.Args.Get(pager.Name)
	n := int(max(0, min(position.Float(), float64(matches+1))))
	switch pager.Role {
	case domain.Page:
		return max(n-1, 0) * size, size, nil
	case domain.Offset:
		return n, size, nil
	}
	token, err := strconv.ParseUint(strings.TrimPrefix(position.Text(), cursorPrefix), 36, 40)
	if err != nil || token%cursorScale != 0 {
		return 0, 0, c.refuse(invalid, "`%s` is not a cursor that this tool gave.", pager.Name)
	}
	return int(token / cursorScale), size, nil
}

func pageAt(role domain.Role, position, size int) jsonv.Value {
	switch role {
	case domain.Page:
		return jsonv.NewInt(int64(position/size + 1))
	case domain.Offset:
		return jsonv.NewInt(int64(position))
	}
	return jsonv.NewString(cursorPrefix + strconv.FormatInt(int64(position)*cursorScale, 36))
}
