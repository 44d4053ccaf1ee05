package prose_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/token"
)

func knows(word string) bool {
	return slices.Contains(strings.Fields("although well known state the art of post war pre"), strings.ToLower(word))
}

// check joins paragraphs by " | ", table cells by " || ", and other passages by " / ".
// It also holds the passages of the same text, when its tokens are given, to those.
func check(t *testing.T, markup data.Markup, lines data.Lines, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		doc := &data.Document{Text: text, Markup: markup, Lines: lines}
		doc.Tokens, doc.Sentences = token.Read(doc, knows)
		var got strings.Builder
		for i, s := range doc.Sentences {
			switch {
			case i == 0:
			case s.Detached:
				got.WriteString(" || ")
			case s.NewParagraph:
				got.WriteString(" | ")
			default:
				got.WriteString(" / ")
			}
			got.WriteString(doc.Words(data.Span{s.Range}))
		}
		if got.String() != want {
			t.Errorf("%q\n got %q\nwant %q", text, got.String(), want)
		}
		if given := prose.Divide(doc); !reflect.DeepEqual(given, doc.Sentences) {
			t.Errorf("%q has the passages %v, but %v when its tokens are given", text, doc.Sentences, given)
		}
	}
}

func TestParagraphs(t *testing.T) {
	check(t, data.AutoMarkup, data.AutoLines, map[string]string{
		".START \n\nOne. \n\nIt fell. Two. \nThree.":      "One. | It fell. Two. / Three.",
		"One.\r\n \r\nTwo.\r\rThree.\u2029Four.":          "One. | Two. | Three. | Four.",
		"We left. It rained.\nThey stayed.":               "We left. It rained. | They stayed.",
		"Title\n\nWe left. It rained.\nThey stayed.":      "Title | We left. It rained. | They stayed.",
		"The bell rang.\nNobody came.\nWe ate alone.":     "The bell rang. / Nobody came. / We ate alone.",
		"We left.\nIt rained.\n\nThey stayed.":            "We left. / It rained. | They stayed.",
		"Buy:\n- eggs, which\n  are cheap\n• milk":        "Buy: | eggs, which are cheap | milk",
		"Steps\n1. Mix.\n2) Bake.":                        "Steps | Mix. | Bake.",
		"Title\n=====\n> We left\n> early.\n\n* * *\nEnd": "Title | We left early. | End",
		"Dear Ann,\n\nthanks for the book.":               "Dear Ann, | thanks for the book.",
		"Results\n\n2019\n\nSales fell.":                  "Results | 2019 | Sales fell.",

		"We all left the old house\n- it was cold - and\nwalked until we were at number\n12. Then we slept.": "We all left " +
			"the old house - it was cold - and walked until we were at number 12. Then we slept.",
		"We left the house because\nit rained.\nThey stayed on until the\nmorning came up at last.\nNo one slept.": "We left " +
			"the house because it rained. | They stayed on until the morning came up at last. No one slept.",
	})
}

func TestASentenceSurvivesItsLayout(t *testing.T) {
	const first, second = "The mill closed early in the autumn although", "orders were still coming in."
	cases := map[string]string{}
	for _, between := range []string{
		"\n", "\r\r\n", "\n\n", "\r\n\r\n", "\n\n\n\n", "\f", "\n\n\f", "\n\n17\n\n", "\n\n- 4 -\n\n\f",
		"\nPage 2 of 9\n\fMills of the North\n\n",
	} {
		cases[first+between+second] = first + " " + second
		cases[strings.ToUpper(first+between+second)] = strings.ToUpper(first + " " + second)
	}
	delete(cases, strings.ToUpper(first+"\nPage 2 of 9\n\fMills of the North\n\n"+second)) // one page cannot show a header
	check(t, data.AutoMarkup, data.AutoLines, cases)
}

func TestHyphensAtTheEndsOfLines(t *testing.T) {
	check(t, data.AutoMarkup, data.AutoLines, map[string]string{
		"It sank, al-\nthough slowly.":  "It sank, although slowly.",
		"IT SANK, AL-\r\nTHOUGH SLOWLY": "IT SANK, ALTHOUGH SLOWLY",
		"A rare bry\u00ad\nophyte.":     "A rare bryophyte.",
		"A rare bry-\nophyte.":          "A rare bryophyte.",
		"A well-\nknown fact.":          "A well-known fact.",
		"A state-of-\nthe-art mill.":    "A state-of-the-art mill.",
		"An Anglo-\nSaxon word.":        "An Anglo-Saxon word.",
		"A 40-\nyear wait.":             "A 40-year wait.",
		"Both pre-\nand post-war.":      "Both pre- and post-war.",
	})
}

func TestTheUserDecidesWhatLinesMean(t *testing.T) {
	const text = "It rained. We left\nthe park.\nThey stayed.\n\nNight fell."
	for lines, want := range map[data.Lines]string{
		data.WrappedLines:   "It rained. We left the park. They stayed. | Night fell.",
		data.SentenceLines:  "It rained. We left / the park. / They stayed. | Night fell.",
		data.ParagraphLines: "It rained. We left | the park. | They stayed. | Night fell.",
	} {
		check(t, data.AutoMarkup, lines, map[string]string{text: want})
	}
}

func TestMarkdown(t *testing.T) {
	either := map[string]string{
		"# Title #\nIt is **very _big_**, *but* `x` isn't.":   "Title | It is very big, but x isn't.",
		"See [the page](https://example.org/a) ![alt](a.png)": "See the page",
		"Run\n```sh\nif a; then b; fi\n```\nNow `if a or b`.": "Run | Now if_a_or_b.",
		"# See [this][a].\n\n[a]: https://example.org":        "See this.",
		"Up\n\n| A | B |\n|---|---|\n| so | far |\n\nDown":    "Up || A || B || so || far || Down",
		"---\ntitle: So\n---\n# Tea &amp; 2\\*3":              "Tea & 2*3",
		"**A**[^n] b.\n\n[^n]: Note.\n\nC.\n\n[^m]: Other.":   "A b. | Note. | C. | Other.",
		"- [x] **Go** to <https://example.org>\n- <b>Stop":    "Go to https://example.org | Stop",
		"# A\n<div>\nB<script>if (c) d()</script>\n</div>":    "A | B",
		"**It** sank, al-\r\nthough slowly.":                  "It sank, although slowly.",
	}
	check(t, data.Markdown, data.AutoLines, either)
	check(t, data.AutoMarkup, data.AutoLines, either)
	check(t, data.Markdown, data.AutoLines, map[string]string{"One.\nTwo.\n\n    if x: y\n\nThree.": "One. Two. | Three."})
}

func TestAGuessAtMarkdownLosesNoProse(t *testing.T) {
	check(t, data.AutoMarkup, data.AutoLines, map[string]string{
		"    It was _very_ late.\n\n    We left.\n\nIt was _too_ dark.": "It was _very_ late. | We left. | It was too dark.",
		"A *real* title\n~~~~~~~~~~~~~~\nWe left.":                      "A real title | We left.",
		"2*3*4 and a * b, snake_case, a note*":                          "2*3*4 and a * b, snake_case, a note*",
		"``Yes,'' said <name>, `no' less.":                              "``Yes,'' said <name>, `no' less.",
	})
	check(t, data.PlainText, data.AutoLines, map[string]string{"# A **b** &amp;": "# A **b** &amp;"})
}

func TestHTML(t *testing.T) {
	either := map[string]string{
		"<p>It snowed.</p><p>So we\n\nski&#39;d &amp; <b>sl</b>ept.</p>":                       "It snowed. | So we ski'd & slept.",
		"<html><title>T</title><style>p{}</style><!-- a --><h1>A</h1>B<pre>if c</pre>D":        "A | B | D",
		`<DIV>A (<a title="x > y">b</a>), <svg><svg></svg>c</svg><code>if d</code>.</DIV>`:     "A (b), if_d.",
		"<p>A</p><table><tr><td>B<td><p>C<p>D</table>E":                                        "A || B || C | D || E",
		"<p>We left because<br>it rained.<br /><br />Then<script>a<b</script>&nbsp;night.</p>": "We left because it rained. | Then night.",
	}
	check(t, data.HTML, data.AutoLines, either)
	check(t, data.AutoMarkup, data.AutoLines, either)
	check(t, data.AutoMarkup, data.AutoLines, map[string]string{"Good &amp; long.<br /><br />See it.": "Good & long. | See it."})
}

func TestOffsetsSliceTheFile(t *testing.T) {
	doc := &data.Document{Text: "<p>Café <i>it&rsquo;s</i> sh<b>u</b>t</p>"}
	doc.Tokens, _ = token.Read(doc, nil)
	doc.Relations = []data.Relation{{Arg1: data.Part{Tokens: data.Span{{End: len(doc.Tokens)}}}}}
	doc.Locate()
	want := data.Span{{Start: 3, End: 7}, {Start: 11, End: 21}, {Start: 26, End: 37}}
	if got := doc.Relations[0].Arg1; !slices.Equal(got.Chars, want) || doc.Tokens[2].Word != "’s" {
		t.Errorf("got %+v from %+v", got, doc.Tokens)
	}
}

func TestLanguage(t *testing.T) {
	for text, want := range map[string]bool{
		"Wir sind früh gegangen, weil es den ganzen Tag geregnet hat.":             true,
		"<p>Nous sommes partis tôt parce qu'il pleuvait depuis le matin.</p>":      true,
		"Salimos temprano porque llovía mucho y no teníamos paraguas.":             true,
		"Мы ушли рано, потому что шёл дождь, и вернулись только вечером.":          true,
		"因为下雨，我们很早就离开了。":                                                           true,
		"Stocks fall sharply amid fears over rising bond yields, weak export data": false,
		"She said “au revoir, mes amis” and left.":                                 false,
		"Thanks, Priya":           false,
		"12 34 56 78 90 12 34 56": false,
	} {
		if got := prose.IsForeign(&data.Document{Text: text}); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestMarksPastTheLimitAreText(t *testing.T) {
	tokens, _ := token.Split(strings.Repeat("*an* ", 500) + "*b*\n\n*c*")
	doc := &data.Document{Tokens: tokens}
	if got := doc.Words(data.Span{{Start: 499, End: len(tokens)}}); got != "an *b* c" {
		t.Errorf("got %q", got)
	}
}
