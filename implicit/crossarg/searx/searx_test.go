package searx

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
)

func words(text string) (tokens crossarg.Argument) {
	for word := range strings.FieldsSeq(text) {
		tokens = append(tokens, data.Token{Word: word})
	}
	return tokens
}

func pairOf(arg1, arg2 string) *crossarg.Pair {
	return &crossarg.Pair{Arg1: words(arg1), Arg2: words(arg2)}
}

// mineBecause stands in for the parser.
func mineBecause(doc *data.Document) ([]crossarg.Example, error) {
	if arg1, arg2, ok := strings.Cut(doc.Text, " because "); ok && arg1 != "" {
		return []crossarg.Example{{Pair: *pairOf(arg1, arg2), Connective: crossarg.Cue{Text: "because"}}}, nil
	}
	return nil, nil
}

// server is a mock on loopback that records each request as "query#page".
type server struct {
	*httptest.Server
	mutex    sync.Mutex
	requests []string
}

func serve(t *testing.T, reply func(w http.ResponseWriter, r *http.Request, number int)) *server {
	s := new(server)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/search" || r.FormValue("format") != "json" {
			t.Errorf("got a request for %s", r.URL)
		}
		s.mutex.Lock()
		s.requests = append(s.requests, r.FormValue("q")+"#"+r.FormValue("pageno"))
		number := len(s.requests)
		s.mutex.Unlock()
		reply(w, r, number)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) seen() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// twoPages has three pairs. Every later page repeats the second.
func twoPages(w http.ResponseWriter, r *http.Request, _ int) {
	if r.FormValue("pageno") == "1" {
		fmt.Fprint(w, `{"results":[{"url":"a","content":"noise … we left because it rained"},{"url":null,"content":"we left ... because it rained"}]}`)
		return
	}
	fmt.Fprint(w, `{"results":[{"url":"a","content":"again because again"},{"url":"b","content":"we left because it rained hard"},
		{"url":"c","content":"we left early because it rained"}],"unresponsive_engines":[["slow","timeout"]]}`)
}

func ask(t *testing.T, options Options, limits crossarg.Limits) (texts []string, err error) {
	t.Helper()
	options.Queries, options.Mine = 10, mineBecause
	source, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	found, err := source.Candidates(t.Context(), pairOf("We left", "it rained"), limits)
	for _, c := range found.List {
		pair := found.Pair(c.ID)
		texts = append(texts, fmt.Sprintf("%s|%s %.2f", pair.Arg1, pair.Arg2, c.Similarity))
	}
	return texts, err
}

var all = crossarg.Limits{Results: 500}

func TestPaging(t *testing.T) {
	s, warnings := serve(t, twoPages), 0
	start := time.Now()
	got, err := ask(t, Options{URL: s.URL + "/search/", Interval: 20 * time.Millisecond, Warn: func(string) { warnings++ }}, all)
	if want := []string{"we left|it rained 1.00", "we left|it rained hard 0.64", "we left early|it rained 0.64"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if query := `"we left" "it rained"#`; !slices.Equal(s.seen(), []string{query + "1", query + "2", query + "3"}) || warnings != 1 {
		t.Errorf("got requests %q and %d warnings", s.seen(), warnings)
	}
	if elapsed := time.Since(start); elapsed < 40*time.Millisecond {
		t.Errorf("three requests came within %v", elapsed)
	}
}

func TestSuspendedEngineIsNoFailure(t *testing.T) {
	const hit, suspended = `{"url":"a","content":"we left because it rained"}`, `["big","Suspended: CAPTCHA"]`
	const query, probe = `"we left" "it rained"`, probeQuery + "#1"
	for name, c := range map[string]struct {
		found    []string // the pages with a result
		down     string   // on the empty pages
		requests []string
	}{
		"past the last page":   {[]string{query + "#1"}, suspended, []string{query + "#1", query + "#2"}},
		"a query without hits": {[]string{probe}, suspended, []string{query + "#1", probe}},
		"another engine fails too": {
			[]string{probe}, suspended + `,["slow","timeout"]`, []string{query + "#1", probe, query + "#1", probe},
		},
	} {
		s := serve(t, func(w http.ResponseWriter, r *http.Request, _ int) {
			results, down := "", c.down
			if slices.Contains(c.found, r.FormValue("q")+"#"+r.FormValue("pageno")) {
				results, down = hit, suspended
			}
			fmt.Fprintf(w, `{"results":[%s],"unresponsive_engines":[%s]}`, results, down)
		})
		if _, err := ask(t, Options{URL: s.URL, Retries: 1}, all); err != nil || !slices.Equal(s.seen(), c.requests) {
			t.Errorf("%s: got %v after %q", name, err, s.seen())
		}
	}
}

func TestLimits(t *testing.T) {
	for limits, want := range map[crossarg.Limits]int{{Results: 3}: 2, {Results: 500, Sparse: 2}: 3, {Results: 500, Sparse: 3}: 0} {
		if got, err := ask(t, Options{URL: serve(t, twoPages).URL}, limits); err != nil || len(got) != want {
			t.Errorf("%+v: got %q, %v", limits, got, err)
		}
	}
}

func TestBudgetGoesToTheRarestBigrams(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, _ *http.Request, _ int) { fmt.Fprint(w, `{"results":[]}`) })
	counts := Counts{}
	counts.Add(words("the the the of of it"))
	source, _ := New(Options{URL: s.URL, Queries: 2, Counts: counts})
	_, err := source.Candidates(t.Context(), pairOf("of the red fox", "it ran off"), all)
	if want := []string{`"red fox" "ran off"#1`, `"red fox" "it ran"#1`}; err != nil || !slices.Equal(s.seen(), want) {
		t.Errorf("got %q, %v", s.seen(), err)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
		requests   int
	}{
		{403, "<html>", "search.formats", 1},
		{400, `{"error":"No query"}`, "status 400: No query", 1},
		{404, "", "status 404", 1},
		{500, `{"error":"search error"}`, "status 500: search error", 3},
		{429, "Too Many Requests", "limiter", 3},
		{302, "", "redirect", 1},
		{200, "<html>", "not the JSON", 1},
		{200, `{}`, "not the JSON", 1},
		{200, `{"results":[],"unresponsive_engines":[["big","CAPTCHA"]]}`, "big: CAPTCHA", 5},
		{200, strings.Repeat(" ", maxReply+1), "larger than", 1},
	} {
		s := serve(t, func(w http.ResponseWriter, _ *http.Request, _ int) {
			w.Header().Set("Location", "/")
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		_, err := ask(t, Options{URL: strings.Replace(s.URL, "//", "//me:secret@", 1), Retries: 2}, all)
		if text := fmt.Sprint(err); !strings.Contains(text, c.want) || strings.Contains(text, "secret") || len(s.seen()) != c.requests {
			t.Errorf("%d %.20s: got %v after %d requests", c.status, c.body, err, len(s.seen()))
		}
	}
}

func TestTimeoutAndHangUp(t *testing.T) {
	silent := serve(t, func(_ http.ResponseWriter, r *http.Request, _ int) { <-r.Context().Done() })
	if _, err := ask(t, Options{URL: silent.URL, Timeout: 30 * time.Millisecond}, all); !strings.Contains(fmt.Sprint(err), "timed out after 30ms") {
		t.Errorf("got %v", err)
	}
	rude := serve(t, func(http.ResponseWriter, *http.Request, int) { panic(http.ErrAbortHandler) })
	if _, err := ask(t, Options{URL: rude.URL}, all); !strings.Contains(fmt.Sprint(err), "is running") || strings.Contains(err.Error(), "rained") {
		t.Errorf("got %v", err)
	}
}

func TestCacheResumesAndRepeats(t *testing.T) {
	s := serve(t, func(w http.ResponseWriter, r *http.Request, number int) {
		if number == 2 || number == 3 {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		twoPages(w, r, number)
	})
	options := Options{URL: s.URL, Cache: t.TempDir()}
	if _, err := ask(t, options, all); err == nil {
		t.Fatal("the second page did not fail")
	}
	// The second run tries page 2 twice and page 3 once. The third asks for nothing.
	options.Retries = 1
	for range 2 {
		if got, err := ask(t, options, all); err != nil || len(got) != 3 || len(s.seen()) != 5 {
			t.Errorf("got %q, %v after %q", got, err, s.seen())
		}
	}
	pages, _ := filepath.Glob(filepath.Join(options.Cache, "*", "*"))
	if err := os.WriteFile(pages[0], []byte("[{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ask(t, options, all); !strings.Contains(fmt.Sprint(err), pages[0]) {
		t.Errorf("got %v", err)
	}
}

func TestBadAddresses(t *testing.T) {
	for _, address := range []string{"", "localhost:8888", "ftp://localhost", "http://", "http://:8888", "http://localhost/?q=a"} {
		if _, err := New(Options{URL: address}); err == nil {
			t.Errorf("%q was accepted", address)
		}
	}
}

func FuzzTextIsNoCommand(f *testing.F) {
	f.Add(`see !!g :fr <3 site:x -no`, `a"b ”c “d" !wp`)
	quoted := regexp.MustCompile(`^"[\pL\pM\pN' ]+" "[\pL\pM\pN' ]+"$`)
	f.Fuzz(func(t *testing.T, arg1, arg2 string) {
		for _, query := range queries(pairOf(arg1, arg2), nil) {
			if !quoted.MatchString(query) {
				t.Fatalf("got %s", query)
			}
		}
	})
}

func FuzzReply(f *testing.F) {
	f.Add([]byte(`{"results":[{"url":null,"content":"a"}],"unresponsive_engines":[["a","b"]]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, err := new(client).read(http.StatusOK, body); err == nil && !json.Valid(body) {
			t.Fatal("a malformed reply was accepted")
		}
	})
}
