package measure

import (
	"context"
	_ "embed" // the built-in lines
	"encoding/json"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/wildgym/wildgym/internal/textfile"
	"github.com/wildgym/wildgym/usersim"
)

//go:embed labelled.json
var builtinLabelled []byte

// Labelled is a rewording of a pre-written line, and whether it keeps the meaning. Its JSON is a file format.
type Labelled struct {
	Scripted string `json:"scripted"`
	Line     string `json:"line"`
	Faithful *bool  `json:"faithful"`
}

// ReadLabelled reads a JSON Lines file of them, or with no path the built-in ones.
func ReadLabelled(path string) (all []Labelled, err error) {
	if path == "" {
		err := json.Unmarshal(builtinLabelled, &all)
		return all, err
	}
	for record, err := range textfile.Records(path) {
		if err != nil {
			return nil, err
		}
		var next Labelled
		if err := json.Unmarshal([]byte(record.Text), &next); err != nil {
			return nil, record.Errorf("%w", err)
		}
		if next.Scripted == "" || next.Line == "" || next.Faithful == nil {
			return nil, record.Errorf(`it needs "scripted", "line" and "faithful"`)
		}
		all = append(all, next)
	}
	if all == nil {
		return nil, fmt.Errorf("%s: it has no lines", path)
	}
	return all, nil
}

// Faithfulness says how well the checks tell a faithful rewording from a changed one.
type Faithfulness struct {
	ReadBack       bool `json:"read_back"` // false if code alone checked them
	Faithful       int  `json:"faithful"`
	FaithfulPassed int  `json:"faithful_passed"`
	Changed        int  `json:"changed"`
	ChangedPassed  int  `json:"changed_passed"`
	// Mistakes are the false rejections, and the changed lines that passed.
	Mistakes []Mistake `json:"mistakes"`
}

// Mistake is a line on which the checks disagree with the label.
type Mistake struct {
	Line      string `json:"line"`
	Rejection string `json:"rejection,omitempty"`
}

func rateChecks(ctx context.Context, sim *usersim.Sim, o Options) (*Faithfulness, error) {
	r := &Faithfulness{ReadBack: o.ReadBack && sim.ReaderModel() != "", Mistakes: []Mistake{}}
	reasons := make([]string, len(o.Labelled))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.Concurrency)
	for i, l := range o.Labelled {
		group.Go(func() (err error) {
			reasons[i], err = sim.Voice().Check(ctx, l.Scripted, l.Line, r.ReadBack)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, fmt.Errorf("read-back: %w", err)
	}
	for i, l := range o.Labelled {
		count, passed := &r.Changed, &r.ChangedPassed
		if *l.Faithful {
			count, passed = &r.Faithful, &r.FaithfulPassed
		}
		*count++
		if reasons[i] == "" {
			*passed++
		}
		if *l.Faithful != (reasons[i] == "") {
			r.Mistakes = append(r.Mistakes, Mistake{l.Line, reasons[i]})
		}
	}
	return r, nil
}
