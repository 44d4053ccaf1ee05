package report_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/app/report"
	"github.com/hence/hence/scorer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	markup = `</script><script>alert(1)</script><img src=x onerror=alert(2)><!--`
	text   = "🙂🙂 We left because it rained 🌧. The road was shut.\n\nHe typed " + markup + " but nothing ran."
)

func part(words string) data.Part {
	start := utf8.RuneCountInString(text[:strings.Index(text, words)])
	span := data.Span{{Start: start, End: start + utf8.RuneCountInString(words)}}
	return data.Part{Chars: span, Tokens: span}
}

func relations() []data.Relation {
	relation := func(t data.Type, sense data.Sense, confidence float64, arg1, connective, arg2 string) data.Relation {
		r := data.Relation{DocID: markup, Type: t, Senses: []data.Sense{sense}, Confidence: confidence, Arg1: part(arg1), Arg2: part(arg2)}
		if connective != "" {
			r.Connective = part(connective)
		}
		return r
	}
	return []data.Relation{
		relation(data.Explicit, "Contingency.Cause.Reason", 0.9, "We left", "because", "it rained 🌧"),
		relation(data.Implicit, "Contingency.Cause.Result", 0.3, "it rained 🌧", "", "The road was shut"),
		relation(data.Explicit, "Comparison.Contrast", 0.6, "He typed "+markup, "but", "nothing ran"),
	}
}

func pageURL(t *testing.T, fill func(*report.Page) error) string {
	var html bytes.Buffer
	page, path := report.NewPage(&html, "</title>"+markup), filepath.Join(t.TempDir(), "page.html")
	if err := errors.Join(fill(page), page.Close(), os.WriteFile(path, html.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	return "file://" + path
}

func TestInBrowser(t *testing.T) {
	b := startBrowser(t)
	for name, test := range map[string]func(*testing.T, *browser){"reading": testReading, "comparing": testComparing, "pasting": testPasting} {
		t.Run(name, func(t *testing.T) {
			b.t = t
			test(t, b)
		})
	}
}

func testReading(t *testing.T, b *browser) {
	withoutText := &data.Document{
		ID:        "tokens only",
		Tokens:    []data.Token{{Word: "Go", Start: 50, End: 52}, {Word: "🙂", Start: 60, End: 61}, {Word: "!", Start: 61, End: 62}},
		Relations: []data.Relation{{Arg1: data.Part{Tokens: data.SpanOf(0)}, Arg2: data.Part{Tokens: data.SpanOf(1)}}},
	}
	url := pageURL(t, func(page *report.Page) error {
		return errors.Join(page.Add(&data.Document{ID: markup, Text: text, Relations: relations()}), page.Add(withoutText), page.Add(&data.Document{}))
	})
	b.open(url + "#1.3")
	b.expect("#text p", strings.Replace(text, "\n\n", "|", 1))
	b.expect("#text .arg1", "He typed "+markup)
	b.expect("img, #text script", "")
	b.expect("#text .mark", "because||but")
	b.press("Escape")
	b.expect("#text .arg1", "")

	b.hover(".mark")
	b.expect("#text :is(.arg1, .connective, .arg2)", "We left|because|it rained 🌧")
	b.expect("#detail .sense", "Contingency.Cause.Reason")
	b.hover("h1")
	b.expect("#text .arg1", "")
	b.click(".dot")
	b.hover("h1")
	b.expect("#text .arg2", "The road was shut")
	b.press("ArrowLeft")
	b.expect("#text .arg1", "We left")
	b.press("Tab")
	b.expect("#text .arg2", "nothing ran")

	b.click("#types [value=Implicit]")
	b.expect("#list .words", "Implicit")
	b.expect("#text .arg2", "")
	b.click("#types [value=Implicit]")
	b.click("#confidence") // at its middle
	b.expect("#text .mark", "because|but")
	b.eval("document.getElementById('sense').focus()")
	b.press("ArrowDown")
	b.expect("#text .mark", "but")

	b.open(pageURL(t, func(*report.Page) error { return nil }))
	b.expect("#count", "No relations")
	b.open(url)
	b.press("]", "j")
	b.expect("#text p", "Go 🙂!")
	b.expect("#text .arg2", "🙂")
	b.press("]")
	b.expect("#count", "No relations")

	const refusal = `new Promise(done => {
		document.addEventListener('securitypolicyviolation', event => done(event.effectiveDirective));
		fetch('data:,').then(() => done('allowed'), () => {});
	})`
	if got := b.eval(refusal); got != "connect-src" {
		t.Errorf("a request from the page is %v", got)
	}
}

func testComparing(t *testing.T, b *browser) {
	gold, system := relations(), slices.Delete(relations(), 1, 2)
	system[0].Arg1, system[0].Senses = part("left"), []data.Sense{"Temporal.Synchrony"}
	result := must(scorer.Score(gold, system, scorer.Options{}))
	b.open(pageURL(t, func(page *report.Page) error {
		return errors.Join(page.AddScores(result), page.AddPairs(&data.Document{ID: markup, Text: text}, must(result.Pairs())))
	}))
	b.expect("#scores div:last-child dd", "0.4000")
	b.expect("#list .kind", "Arg1|Sense|Missed|Right")
	b.hover("#list li")
	b.expect("#text p:first-child .arg1", "We left")
	b.expect("#text p:last-child .arg1", "left")
	b.click("#faults [value=missed]")
	b.expect("#list .words", "Implicit")
	b.click("#faults [value=missed]")

	b.click("#show-confusion")
	b.expect("#matrix button", "1|1|1")
	b.click("#matrix [title='Contingency.Cause.Reason → Temporal.Synchrony']")
	b.expect("#examples .arg1", "We left|left")
	b.click("#examples .link")
	b.expect("#reading:not([hidden]) #text .connective", "because|because")
}

func testPasting(_ *testing.T, b *browser) {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /under/{$}", func(w http.ResponseWriter, _ *http.Request) { must(w.Write(report.PastePage())) })
	mux.HandleFunc("POST /under/parse", func(w http.ResponseWriter, r *http.Request) {
		if string(must(io.ReadAll(r.Body))) != text || !strings.HasPrefix(r.Header.Get("Content-Type"), "text/plain") {
			http.Error(w, `{"error":"<b>too long</b>"}`, http.StatusRequestEntityTooLarge)
			return
		}
		fmt.Fprintln(w, `{"Type":"Explicit","Sense":["Contingency.Cause.Reason"],"Connective":{"CharacterSpanList":[[11,18]]},`+
			`"Arg1":{"CharacterSpanList":[[3,10]]},"Arg2":{"CharacterSpanList":[[19,30]]}}`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	submit := func(text string) {
		b.click("#input")
		b.call("Input.insertText", fields{"text": text})
		b.click("#parse")
		b.waitFor("!document.getElementById('parse').disabled")
	}
	b.open(server.URL + "/under/")
	submit(text)
	b.press("ArrowRight")
	b.expect("#text :is(.arg1, .connective, .arg2)", "We left|because|it rained 🌧")
	submit("more")
	b.expect("#failure", "<b>too long</b>")
	b.expect("#text", "")
}

func TestMarkupIsEscapedInTheFile(t *testing.T) {
	var html strings.Builder
	page := report.NewPage(&html, markup)
	if err := errors.Join(page.Add(&data.Document{ID: markup, Text: text, Relations: relations()}), page.Close()); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(html.String(), "<img") || strings.Count(html.String(), "</script>") != 2 {
		t.Errorf("the text became markup:\n%s", &html)
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := report.NewPage(w, "").Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
