package parser_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
)

func TestMeaninglessOptionsAreRefused(t *testing.T) {
	for _, c := range []struct {
		options parser.Options
		want    string
	}{
		{parser.Options{MinConfidence: new(50.0)}, "min-confidence"},
		{parser.Options{MinConfidence: new(math.NaN())}, "min-confidence"},
		{parser.Options{Types: []data.Type{"Causal"}}, "types"},
		{parser.Options{Types: []data.Type{data.NoRel}}, "types"},
		{parser.Options{Senses: "rst"}, "senses"},
		{parser.Options{Conventions: "rst"}, "conventions"},
		{parser.Options{Threads: -1}, "threads"},
	} {
		_, err := builtin(t).NewParser(c.options)
		if fault, ok := errors.AsType[*parser.OptionError](err); !ok || fault.Option != c.want {
			t.Errorf("%+v gives %v", c.options, err)
		}
	}
}

func TestOptionsMayBeInAnyCase(t *testing.T) {
	p := newParser(t, builtin(t), parser.Options{Types: []data.Type{"explicit"}, Senses: "Level1", Conventions: "PDTB2"})
	found := parse(t, p, &data.Document{Text: "We left because it rained. The streets were empty."})
	if len(found) != 1 || found[0].Sense() != "Contingency" {
		t.Errorf("got %+v", found)
	}
}

func TestConventionsOutlastAnalysis(t *testing.T) {
	doc := testenv.Document("We/PRP/2/nsubj won/VBD/0/root games/NNS/2/dobj by/IN/2/prep trying/VBG/4/pcomp ././2/punct")
	p := newParser(t, builtin(t), parser.Options{})
	first := parse(t, p, doc)
	if doc.Scheme != data.UD || p.ConventionsFor(doc) != parser.PDTB2 {
		t.Errorf("a parsed document of the scheme %q gets the conventions %s", doc.Scheme, p.ConventionsFor(doc))
	}
	if second := parse(t, p, doc); !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, and then %+v", first, second)
	}
}
