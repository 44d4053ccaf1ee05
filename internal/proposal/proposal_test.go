package proposal

import (
	"context"
	"math"
	"reflect"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/testenv"
)

var classes = NewClasses([]data.Sense{"Comparison.Contrast", "Contingency.Cause.Reason", "Contingency.Cause.Result"})

func span(start, end int) data.Span { return data.Span{{Start: start, End: end}} }

// fixed is a model that always proposes the same.
type fixed []Proposal

func (f fixed) Read(*data.Document, int) Reading                      { return f }
func (f fixed) Propose(context.Context, Request) ([]Proposal, error)  { return f, nil }
func (f fixed) Classify(context.Context, []Frame) ([]Proposal, error) { return f, nil }
func (f fixed) Close()                                                {}

func TestFrameOf(t *testing.T) {
	doc := testenv.Document("We left .", `" It rained , so we ran "`)
	for _, want := range []Frame{
		{AtSentence, 4, nil, span(0, 2), span(8, 10)},
		{AtClause, 7, nil, span(4, 6), span(6, 10)},
		{AtConnective, 7, span(7, 8), span(4, 6), span(8, 10)},
	} {
		if got := FrameOf(doc, want.Connective, want.Arg1, want.Arg2); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestSensesAreMergedBeforeOneIsChosen(t *testing.T) {
	infer := func(s data.Sense) string { return "for " + string(s) }
	system := System{Decisions: Undecided(), Model: fixed{
		{Frame: Frame{Kind: AtSentence}, Site: 0.9, Arguments: 0.9, Classes: classes, Senses: []float32{0.4, 0.3, 0.3}, Infer: infer},
		{Frame: Frame{Kind: AtSentence}, Site: 0.4, Arguments: 0.9, Classes: classes, Senses: []float32{1, 0, 0}},
	}}
	system.Decisions[AtSentence].MinSite = 0.5
	for inventory, want := range map[data.Inventory]data.Sense{data.CoNLL: "Comparison.Contrast", data.Level1: "Contingency"} {
		got, err := system.Parse(t.Context(), new(data.Document), Output{Senses: inventory}, 1)
		if err != nil || len(got) != 1 || got[0].Sense() != want || got[0].Connective.Text != infer(want) {
			t.Errorf("%s: got %+v, %v", inventory, got, err)
		}
	}
}

// The model is overconfident: it is right in 4 of 5 cases at 0.99, and in 1 of 20 at 0.6.
func TestFitNeedsOnlyGoldAndProposals(t *testing.T) {
	var docs []*data.Document
	var proposals [][]Proposal
	for i := range 400 {
		doc := testenv.Document("We left .", "It rained .")
		p := Proposal{Frame: FrameOf(doc, nil, span(0, 2), span(3, 5)), Arguments: 1, Classes: classes, Senses: []float32{1, 0, 0}}
		right := i%20 == 0
		p.Site = 0.6
		if i < 200 {
			p.Site, right = 0.99, i%5 > 0
		}
		if right {
			doc.Relations = []data.Relation{{
				Type: data.Implicit, Senses: []data.Sense{"Comparison.Contrast"},
				Arg1: data.Part{Tokens: span(0, 3)}, Arg2: data.Part{Tokens: span(3, 6)},
			}}
		}
		docs, proposals = append(docs, doc), append(proposals, []Proposal{p})
	}
	system := System{fixed{proposals[0][0], proposals[399][0]}, Judge(docs, proposals).Fit()}
	got, err := system.Parse(t.Context(), docs[0], Output{Senses: data.CoNLL}, 1)
	if err != nil || len(got) != 1 || math.Abs(got[0].Confidence-0.8) > 0.05 {
		t.Errorf("got %+v, %v under %+v", got, err, system.Decisions)
	}
}
