package scorer

import (
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
)

// Files names what is to be scored.
type Files struct {
	Reader    formats.Reader
	Gold      string   // a relations file, a dataset or a corpus
	Relations string   // another gold file of the dataset
	Systems   []string // relations files, or what 'hence infer --json' writes
}

// Task is gold relations and the systems' answers, ready to be scored.
type Task struct {
	Gold    *formats.Gold
	Systems []System
	Options Options
}

// Load reads the files, and whatever else of the dataset the options need.
func (f Files) Load(options Options) (t *Task, err error) {
	if _, err := options.withDefaults(); err != nil {
		return nil, err
	}
	t = &Task{Options: options}
	if t.Gold, err = f.Reader.Gold(f.Gold, f.Relations); err != nil {
		return nil, err
	}
	for _, path := range f.Systems {
		relations, err := f.Reader.Relations(path)
		if err != nil {
			return nil, err
		}
		t.Systems = append(t.Systems, System{path, relations})
	}
	if i := slices.IndexFunc(f.Systems, formats.HoldsInferences); i >= 0 {
		options.warnf("%s has the senses of implicit relations alone: only those are scored, by ID", f.Systems[i])
		t.keepImplicit()
	}
	if t.Options.Match == Chars {
		if t.Options.Documents, err = t.Gold.Documents(); err != nil {
			return nil, err
		}
	}
	if t.Options.Match == Chars || slices.ContainsFunc(t.Gold.Relations, needsTextForHead) {
		return t, t.locate()
	}
	return t, nil
}

func needsTextForHead(r data.Relation) bool {
	return r.Type == data.Explicit && r.Connective.Text == "" && r.Connective.Tokens.Len() > 1
}

// keepImplicit turns to the task that inference answers.
func (t *Task) keepImplicit() {
	type id struct {
		document string
		relation int
	}
	other := map[id]bool{}
	for _, r := range t.Gold.Relations {
		other[id{r.DocID, r.ID}] = r.Type != data.Implicit
	}
	isOther := func(r data.Relation) bool { return other[id{r.DocID, r.ID}] }
	t.Gold.Relations = slices.DeleteFunc(t.Gold.Relations, isOther)
	for i := range t.Systems {
		t.Systems[i].Relations = slices.DeleteFunc(t.Systems[i].Relations, isOther)
	}
	t.Options.Match = ByID
}

// locate fills in the offsets and texts that relations lack, where their documents are known.
func (t *Task) locate() error {
	documents, err := t.Gold.Documents()
	if err != nil {
		return fmt.Errorf("reading the gold documents: %w", err)
	}
	sides := [][]data.Relation{t.Gold.Relations}
	for _, system := range t.Systems {
		sides = append(sides, system.Relations)
	}
	formats.Locate(documents, sides...)
	return nil
}

// Compare tests the differences between the systems.
func (t *Task) Compare(bootstrap Bootstrap) (*Comparison, error) {
	return CompareAll(t.Gold.Relations, t.Systems, t.Options, bootstrap)
}
