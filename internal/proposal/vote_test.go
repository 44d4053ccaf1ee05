package proposal

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/hence/hence/data"
)

// voter is a model that always gives the same proposals.
type voter []Proposal

func (v voter) Read(*data.Document, int) Reading { return v }
func (v voter) Close()                           {}

func (v voter) Propose(context.Context, Request) ([]Proposal, error) { return slices.Clone(v), nil }

func (v voter) Classify(context.Context, []Frame) ([]Proposal, error) { return slices.Clone(v), nil }

func frameFrom(anchor, arg1Start int) Frame {
	return Frame{AtConnective, anchor, data.SpanOf(anchor), data.Span{{Start: arg1Start, End: anchor}}, data.SpanOf(anchor + 1)}
}

func TestVoteTakesTheFrameThatBothModelsFindLikely(t *testing.T) {
	classes := NewClasses([]data.Sense{"Temporal", "Expansion"})
	lead := voter{
		{Frame: frameFrom(5, 0), Site: 0.5, Arguments: 0.6, Rivals: []Rival{{frameFrom(5, 1), 0.4}},
			Classes: classes, Senses: []float32{0.5, 0.5}},
		{Frame: frameFrom(9, 7), Site: 0.04, Arguments: 1, Classes: classes, Senses: []float32{1, 0}},
	}
	second := voter{
		{Frame: frameFrom(3, 0), Site: 1, Arguments: 1},
		{
			Frame: frameFrom(5, 2), Site: 1, Arguments: 0.55, Rivals: []Rival{{frameFrom(5, 1), 0.45}},
			Classes: NewClasses([]data.Sense{"Comparison", "Expansion"}), Senses: []float32{0, 1},
		},
	}
	got, err := Vote{lead, second}.Read(nil, 1).Propose(t.Context(), Likely())
	if err != nil || len(got) != 1 {
		t.Fatalf("got %+v, %v; want only the site that the lead has and the mix keeps", got, err)
	}
	near := func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 0.005 }
	// At the lead's temperature, 0.6 and 0.4 become 0.56 and 0.44.
	if p := got[0]; p.Arg1.First() != 1 || !near(p.Arguments, 0.445) || !near(p.Site, 0.7) || !near(p.Senses[1], 0.65) {
		t.Errorf("got %+v", p)
	}
}

func TestVoteClassifiesByTheLeadWhereTheSecondCannot(t *testing.T) {
	lead := voter{{Classes: NewClasses([]data.Sense{"Temporal", "Expansion"}), Senses: []float32{0.25, 0.75}}}
	got, err := Vote{lead, voter{{}}}.Read(nil, 1).Classify(t.Context(), make([]Frame, 1))
	if err != nil || !slices.Equal(got[0].Senses, []float32{0.25, 0.75}) {
		t.Errorf("got %+v, %v", got, err)
	}
}
