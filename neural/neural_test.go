package neural

import (
	"bytes"
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tinyEncoder(t *testing.T, family string) *Encoder {
	return must(LoadEncoder(testenv.TinyEncoder(t, family)))
}

func exampleDocuments() []*data.Document {
	return documentsOf(must(conll.Open(filepath.Join(testenv.Root(), "examples", "dataset"))))
}

func documentsOf(dataset *conll.Dataset) (docs []*data.Document) {
	for doc, err := range dataset.Annotated(must(dataset.RelationsPath())) {
		docs = append(docs, must(doc, err))
	}
	return docs
}

// sentenceUnits makes each sentence a unit that follows on the one before.
func sentenceUnits(docs []*data.Document) map[string][]data.Unit {
	units := map[string][]data.Unit{}
	for _, doc := range docs {
		for i, s := range doc.Sentences {
			units[doc.ID] = append(units[doc.ID], data.Unit{Tokens: s.Range, Relation: []string{"list", "sequence"}[i%2], Head: i})
		}
	}
	return units
}

func modelOf(e *Encoder, a *Adapters) *Model {
	stored := must(ReadAdapters(a.Bytes()))
	return must(Open(must(e.Merge(stored)), stored))
}

func propose(m *Model, doc *data.Document, request proposal.Request, threads int) []proposal.Proposal {
	return must(m.Read(doc, threads).Propose(context.Background(), request))
}

func TestLearnsItsTrainingData(t *testing.T) {
	docs, e := exampleDocuments(), tinyEncoder(t, "roberta")
	adapters := must(Train(t.Context(), e, docs, Options{Epochs: 90, Units: sentenceUnits(docs)}))
	m := modelOf(e, adapters)
	var proposals [][]proposal.Proposal
	for _, doc := range docs {
		proposals = append(proposals, propose(m, doc, proposal.Request{MinSite: [...]float32{0.5, 0.5, 0.5, 0.5}}, 2))
	}
	trials := proposal.Judge(docs, proposals)
	right := len(slices.DeleteFunc(slices.Clone(trials.All), func(trial proposal.Trial) bool { return !trial.Right }))
	if right < trials.Relations*9/10 || len(trials.All) > trials.Relations*11/10 {
		t.Errorf("%d of %d proposals are right, for %d relations", right, len(trials.All), trials.Relations)
	}

	t.Run("and keeps it when it goes on with fewer senses", func(t *testing.T) {
		m := modelOf(e, must(Train(t.Context(), e, docs[:1], Options{Epochs: 1, Start: adapters})))
		gold, _ := proposal.GoldOf(docs[0], data.CoNLL)
		for _, g := range gold {
			p := must(m.Read(docs[0], 1).Classify(t.Context(), []proposal.Frame{g.Frame}))[0]
			if sense, _, _ := p.Likeliest(data.CoNLL); sense != g.Senses[0] {
				t.Errorf("the relation at token %d is %s, want %s", g.Anchor, sense, g.Senses[0])
			}
		}
	})
}

func TestResumesWithTheSameResultOnAnyThreads(t *testing.T) {
	docs, e := exampleDocuments(), tinyEncoder(t, "bert")
	options := Options{Epochs: 3, Seed: 7}
	whole := must(Train(t.Context(), e, docs, options))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	ctx, interrupt := context.WithCancel(t.Context())
	var steps []int
	options.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	options.Progress = func(step, _ int, _ time.Duration) {
		steps = append(steps, step)
		if step == 2 {
			interrupt()
		}
	}
	_, err := Train(ctx, e, docs, options)
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "at step 2") {
		t.Fatalf("the interrupted run gives %v", err)
	}
	_, err = Train(t.Context(), e, docs[1:], options)
	if err == nil || !strings.Contains(err.Error(), "not a checkpoint of this run") {
		t.Errorf("other data gives %v", err)
	}
	runtime.GOMAXPROCS(9)
	resumed := must(Train(t.Context(), e, docs, options))
	if !bytes.Equal(resumed.Bytes(), whole.Bytes()) || steps[2] != 3 {
		t.Errorf("the run that took the steps %v ends otherwise", steps)
	}
}

// anyDocument draws sentences of any length, from words that include punctuation and ones without pieces.
func anyDocument(t *rapid.T) *data.Document {
	word := rapid.SampledFrom([]string{"the", "ferry", "because", ",", ".", "“", "I", "\u200b", "<mask>",
		strings.Repeat("é", 99)})
	sentence := rapid.Map(rapid.OneOf(rapid.SliceOfN(word, 1, 6), rapid.SliceOfN(word, 50, 60)),
		func(words []string) string { return strings.Join(words, " ") })
	return testenv.Document(rapid.SliceOfN(sentence, 0, 4).Draw(t, "sentences")...)
}

func TestProposalsAreWellFormedOnAnyThreads(t *testing.T) {
	e := tinyEncoder(t, "bert")
	m := modelOf(e, must(Train(t.Context(), e, exampleDocuments(), Options{Epochs: 1})))
	testenv.Property(t, func(t *rapid.T) {
		doc := anyDocument(t)
		request := proposal.Request{MinSite: [...]float32{0.12, 0.12, 0, 0.12}, Untrimmed: rapid.Bool().Draw(t, "untrimmed")}
		proposals := propose(m, doc, request, 1)
		for i, p := range propose(m, doc, request, 3) {
			all := slices.Concat(p.Connective, p.Arg1, p.Arg2)
			switch {
			case !reflect.DeepEqual(p.Frame, proposals[i].Frame) || !slices.Equal(p.Senses, proposals[i].Senses):
				t.Fatalf("three threads give %+v, and one %+v", p, proposals[i])
			case len(p.Arg1) == 0 || len(p.Arg2) == 0 || p.Kind.Signalled() != (len(p.Connective) > 0):
				t.Fatalf("a part is missing: %+v", p.Frame)
			case all.Sorted().Len() != all.Len() || all.Sorted().Last() >= len(doc.Tokens):
				t.Fatalf("the parts overlap or leave the document: %+v", p.Frame)
			}
		}
	})
}

func TestWindowsCoverEachTokenOnceAndFitTheEncoder(t *testing.T) {
	tokenizer := tinyEncoder(t, "roberta").tokenizer
	testenv.Property(t, func(t *rapid.T) {
		doc, positions := anyDocument(t), rapid.IntRange(minPositions, 512).Draw(t, "positions")
		sizes, covered := windowingFor(positions), 0
		for w := range sizes.windows(newText(doc, tokenizer, sizes.stretch), sizes.size) {
			if size := len(inputOf(&w).pieces); w.core != covered || size > positions || w.core > 0 && w.Start == w.core {
				t.Fatalf("after token %d comes %v, with its core at %d and %d pieces", covered, w.Range, w.core, size)
			}
			covered = w.End
		}
		if covered != len(doc.Tokens) {
			t.Fatalf("%d of %d tokens are covered", covered, len(doc.Tokens))
		}
	})
}

func TestMovesReachTheirFrame(t *testing.T) {
	doc := testenv.Document("It rained .", "We , however , left ( if slowly ) for home .")
	w := window{newText(doc, tinyEncoder(t, "roberta").tokenizer, 200), data.Range{End: len(doc.Tokens)}, 0}
	span := data.SpanOf
	for _, c := range []struct {
		frame proposal.Frame
		moves []int
	}{
		{proposal.FrameOf(doc, span(5), span(0, 1), span(3, 4, 6, 7)), []int{5, stop, 3, 7, stop, 0, 1, stop}},
		{proposal.FrameOf(doc, span(9), span(7, 12, 13), span(10)), []int{9, stop, 10, 10, stop, 7, 7, 12, 13, stop}},
		{proposal.FrameOf(doc, span(5, 9), span(1), span(10)), []int{5, 9, 9, stop, 10, 10, stop, 1, 1, stop}},
		{proposal.FrameOf(doc, nil, span(0, 1), span(7)), []int{7, 7, stop, 0, 1, stop}},
		{proposal.FrameOf(doc, nil, span(12, 13), span(7)), []int{7, stop, 12, 13, stop}},
	} {
		d := newDraft(c.frame.Kind, c.frame.Anchor, &labels{})
		var moves []int
		for d.part < finished {
			move := d.towards(&c.frame, &w)
			if !slices.Contains(d.options(&w), move) {
				t.Fatalf("%+v: after %v, %d is not an option", c.frame, moves, move)
			}
			d, moves = d.after(move), append(moves, move)
		}
		if !slices.Equal(moves, c.moves) || !d.spans[arg1].Equal(c.frame.Arg1) || !d.spans[arg2].Equal(c.frame.Arg2) {
			t.Errorf("%+v: the moves %v give %v, want the moves %v", c.frame, moves, d.spans, c.moves)
		}
	}
}

func TestInfersAConnectiveOfTheSense(t *testing.T) {
	const result, reason = "Contingency.Cause.Result", "Contingency.Cause.Reason"
	l := labels{Unsignalled: []data.Sense{reason, result}, Inserted: []insertion{
		{"because", map[data.Sense]float32{reason: 1}},
		{"so", map[data.Sense]float32{result: 0.9, reason: 0.1}},
		{"thus", map[data.Sense]float32{result: 1}},
	}}
	for sense, want := range map[data.Sense]string{reason: "because", result: "so", "Contingency": "so", "Temporal": ""} {
		if got := l.infer([]float32{0.05, 0.85, 0.1}, sense); got != want {
			t.Errorf("%s gives %q, want %q", sense, got, want)
		}
	}
}

func TestBestTemperatureUndoesOverconfidence(t *testing.T) {
	// Odds of 9 to 1 that are right three times in four should be 3 to 1.
	sure := []float32{0.9, 0.1}
	answers := []answer{{sure, []int{0}}, {sure, []int{0}}, {sure, []int{0}}, {sure, []int{1}}}
	if got := bestTemperature(answers); got < 1.95 || got > 2.05 {
		t.Errorf("got %g, want 2", got)
	}
}

func TestSenseTargetsFollowATeacher(t *testing.T) {
	senses := []data.Sense{"a", "b", "c"}
	g := gold{Gold: proposal.Gold{Senses: []data.Sense{"c", "a"}}}
	if got := g.senseTargets(senses); !slices.Equal(got, []nn.Target{{Option: 2, Share: 0.5}, {Option: 0, Share: 0.5}}) {
		t.Errorf("two senses give %v", got)
	}
	r := must(conll.DecodeRelation([]byte(
		`{"DocID":"d","Arg1":{"TokenList":[0]},"Arg2":{"TokenList":[1]},"Probabilities":{"b":0.75,"x":0.25,"a":7,"c":[]}}`)))
	g.shares = r.Probabilities
	if got, want := g.senseTargets(senses), []nn.Target{{Option: 1, Share: 0.75}}; !slices.Equal(got, want) {
		t.Errorf("probabilities give %v", got)
	}
}
