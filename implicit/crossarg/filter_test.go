package crossarg

import (
	"testing"

	"github.com/hence/hence/data"
)

func TestFilters(t *testing.T) {
	for _, c := range []struct {
		name, arg1, arg2 string
		inverted         bool
		parse            string    // of the sample, without "and"
		want             [6]string // baseline 2, rough, agent, sneak CT, sneak FT, sneak
	}{
		{
			name: "no trigger", arg1: "it rained", arg2: "we left",
			want: [6]string{"", "and", "and", "and", "and", "and"},
		},
		{
			name: "a connective trigger on the bridge", arg1: "they read books", arg2: "later wrote/VBD one",
			parse: "they//2 read//0 books//2 ,//6/punct later//6/advmod wrote//2/conj one//6 .//2/punct",
			want:  [6]string{"", "", "later", "later", "and", "later"},
		},
		{
			name: "a connective trigger further down", arg1: "they read books", arg2: "chose/VBD the later one",
			parse: "they//2 read//0 books//2 ,//5/punct chose//2/conj the//8 later//8/amod one//5 .//2/punct",
			want:  [6]string{"", "", "later", "and", "and", "and"},
		},
		{
			name: "a functional trigger as the bridge", arg1: "it rained", arg2: "led/VBD to floods",
			parse: "it//2 rained//0 ,//4/punct led//2/conj to//6/case floods//4 .//2/punct",
			want:  [6]string{"lead to", "", "lead to", "and", "lead to", "lead to"},
		},
		{
			name: "a functional trigger in a lower clause", arg1: "it rained", arg2: "we saw what caused/VBD it",
			parse: "it//2 rained//0 ,//5/punct we//5 saw//2/parataxis what//7 caused//5/ccomp it//7 .//2/punct",
			want:  [6]string{"cause", "", "cause", "and", "and", "and"},
		},
		{
			name: "a functional trigger that marks the bridge", arg1: "we ran", arg2: "in order to win",
			parse: "we//2 ran//0 ,//7/punct in//7/mark order//4/fixed to//7/mark win//2/advcl .//2/punct",
			want:  [6]string{"in order to", "", "in order to", "and", "in order to", "in order to"},
		},
		{
			name: "the paper's example, with both kinds", arg1: "they read books", arg2: "later made/VBD plans",
			parse: "they//2 read//0 books//2 ,//6/punct later//6/advmod made//2/conj plans//6 .//2/punct",
			want:  [6]string{"make", "", "later", "later", "make", "later"},
		},
		{
			name: "Arg2 first", arg1: "we left", arg2: "causing/VBG alarm", inverted: true,
			parse: "causing//5/advcl alarm//1 ,//1/punct we//5 left//0 .//5/punct",
			want:  [6]string{"cause", "", "cause", "and", "cause", "cause"},
		},
		{
			name: "look-alikes", arg1: "we like/VBP it", arg2: "the cause/NN is good",
			want: [6]string{"", "and", "and", "and", "and", "and"},
		},
	} {
		examples := []Example{exampleOf(c.arg1, "and", c.arg2)}
		examples[0].Inverted = c.inverted
		judge(examples, func(sample *data.Document) {
			parsed := words(c.parse)
			for i := range max(len(parsed), len(sample.Tokens)) {
				if i >= min(len(parsed), len(sample.Tokens)) || parsed[i].Word != sample.Tokens[i].Word {
					t.Fatalf("%s: asked to parse %q", c.name, Argument(sample.Tokens))
				}
			}
			sample.Tokens = parsed
		})
		// The verdicts pass through an index, as they do in use.
		connective, verdicts := indexOf(t, examples...).cuesOf(0)
		for i, filter := range []Filter{Baseline2, Rough, Agent, SneakCT, SneakFT, Sneak} {
			if got := filter.cue(connective, &verdicts).Text; got != c.want[i] {
				t.Errorf("%s, %s: got %q, want %q", c.name, filter, got, c.want[i])
			}
		}
	}
}

func TestBaseline1ReadsTheTargetsOwnTrigger(t *testing.T) {
	e := Engine{System: System{Limits: Limits{Results: 9}, Filter: Baseline1}, Source: indexOf(t, exampleOf("it rained", "but", "we went"))}
	for arg2, want := range map[string]data.Sense{"we went recently": "Temporal", "we went home": "Comparison"} {
		if got, err := e.Infer(t.Context(), pairOf("it rained", arg2)); err != nil || got.Sense != want {
			t.Errorf("%s: got %s, %v, want %s", arg2, got.Sense, err, want)
		}
	}
}

func TestMineKeepsAdjacentExplicitPairs(t *testing.T) {
	doc := &data.Document{Tokens: words("a b . c d . But e f . Just because g//5 h//0 , i j")}
	for _, r := range []data.Range{{End: 3}, {Start: 3, End: 6}, {Start: 6, End: 10}, {Start: 10, End: 17}} {
		doc.Sentences = append(doc.Sentences, data.Sentence{Range: r})
	}
	doc.Tokens[12].Head = 4
	add := func(kind data.Type, connective, arg1, arg2 data.Span) {
		doc.Relations = append(doc.Relations, data.Relation{
			Type: kind, Connective: data.Part{Tokens: connective}, Arg1: data.Part{Tokens: arg1}, Arg2: data.Part{Tokens: arg2},
		})
	}
	add(data.Implicit, nil, data.SpanOf(0, 1), data.SpanOf(3, 4))
	add(data.Explicit, data.SpanOf(6), data.SpanOf(0, 1), data.SpanOf(7, 8)) // a sentence lies between
	add(data.Explicit, data.SpanOf(6), data.SpanOf(3, 4), data.SpanOf(7, 8))
	add(data.Explicit, data.SpanOf(10, 11), data.SpanOf(15, 16), data.SpanOf(12, 13))
	got := Mine(doc, nil)
	if len(got) != 2 {
		t.Fatalf("got %d examples, want 2", len(got))
	}
	if e := got[0]; e.Connective.Text != "but" || e.Arg1.String() != "c d" || !e.Across || e.Inverted {
		t.Errorf("got %+v", e)
	}
	if e := got[1]; e.Connective.Text != "because" || e.Arg2.String() != "g h" || e.Arg2[0].Head != 2 || e.Across || !e.Inverted {
		t.Errorf("got %+v", e)
	}
}
