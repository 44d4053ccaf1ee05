package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/parser"
)

const (
	sample  = "We left because it rained."
	maxBody = 4096
	form    = "Content-Type: application/x-www-form-urlencoded"
)

func newServer(tb testing.TB) *server {
	tb.Helper()
	model, err := parser.Builtin()
	if err != nil {
		tb.Fatal(err)
	}
	return New(Config{Model: model, MaxBody: maxBody, Hosts: []string{"nlp.example"}}).(*server)
}

func parsed(tb testing.TB, s *server, id, text string) *data.Document {
	tb.Helper()
	doc := &data.Document{ID: id, Text: text}
	p, err := s.Model.NewParser(parser.Options{})
	if err == nil {
		err = p.Parse(doc)
	}
	if err != nil || len(doc.Relations) == 0 {
		tb.Fatalf("%d relations, %v", len(doc.Relations), err)
	}
	return doc
}

func relations(doc *data.Document) string { return string(conll.AppendRelations(nil, doc.Relations)) }

// call takes a request line such as "GET /", and headers as "Name: value".
func call(s *server, line, body string, headers ...string) *httptest.ResponseRecorder {
	method, target, _ := strings.Cut(line, " ")
	r := httptest.NewRequest(method, "http://localhost:8080"+target, strings.NewReader(body))
	for _, header := range headers {
		switch name, value, _ := strings.Cut(header, ": "); name {
		case "Host":
			r.Host = value
		case "Transfer-Encoding":
			r.ContentLength = -1
		default:
			r.Header.Set(name, value)
		}
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, text) // a buffer takes everything
	_ = w.Close()
	return b.String()
}

func TestBodies(t *testing.T) {
	s := newServer(t)
	doc := parsed(t, s, "stdin", sample)
	member := string(conll.AppendParses(nil, doc))
	for name, request := range map[string][]string{
		"text":           {sample, "Content-Type: text/plain; charset=utf-8"},
		"curl's default": {sample, "Content-Type: application/x-www-form-urlencoded"},
		"the paste page": {sample, "Content-Type: text/plain", "Origin: http://localhost:8080", "Sec-Fetch-Site: same-origin"},
		"a mark":         {"\uFEFF" + sample, "Host: [::1]:8080"},
		"gzip":           {gzipped(sample), "Content-Encoding: gzip", "Host: NLP.example:443"},
		"indented JSON":  {"{\n \"id\": \"stdin\",\n \"text\": \"" + sample + "\"\n}", "Content-Type: application/json"},
		"a parses file":  {"{" + member + "}", "Transfer-Encoding: chunked"},
		"its document":   {strings.TrimPrefix(member, `"stdin":`), "Content-Type: application/json"},
	} {
		w := call(s, "POST /parse?conventions=pdtb3", request[0], request[1:]...)
		if w.Code != http.StatusOK || w.Body.String() != relations(doc) {
			t.Errorf("%s: %d %s", name, w.Code, w.Body)
		}
	}
}

func TestAnswers(t *testing.T) {
	s := newServer(t)
	long := strings.Repeat("a ", maxBody)
	for _, c := range []struct {
		request []string // line, body, headers
		status  int
		holds   string
	}{
		{[]string{"GET /health", ""}, 200, `"status":"ok"`},
		{[]string{"GET /", ""}, 200, "<!doctype html>"},
		{[]string{"POST /parse?senses=level1&id=a/b", sample}, 200, `{"DocID":"a/b","ID":1,"Type":"Explicit","Sense":["Contingency"]`},
		{[]string{"POST /parse?probabilities&min_confidence=0&types=explicit,AltLex", sample}, 200, `"Probabilities"`},
		{[]string{"POST /parse?text-field=t", `{"t":"` + sample + `"}`}, 200, `"because"`},
		{[]string{"POST /parse?sense=level1", sample}, 400, "unknown: use senses"},
		{[]string{"POST /parse?min-confidence=NaN", sample}, 400, "from 0 to 1"},
		{[]string{"POST /parse?format=CSV", sample}, 200, ",We left,it rained,"},
		{[]string{"POST /parse?format=html&id=essay", sample}, 200, `{"id":"essay","text":"` + sample},
		{[]string{"POST /parse?format=pipe", sample}, 400, "use json, csv, tsv or html"},
		{[]string{"POST /parse", "<h1>Why</h1>" + sample, "Content-Type: text/html"}, 200, `"RawText":"We left"`},
		{[]string{"POST /parse", "We left **because** it rained.", "Content-Type: text/plain"}, 200, `"TokenList":[2]`},
		{[]string{"POST /parse?lines=wrapped", "We left\nBecause it rained."}, 200, `"RawText":"We left"`},
		{[]string{"POST /parse?lines=odd", sample}, 400, "use auto, wrapped"},
		{[]string{"POST /parse", "WEBVTT\n\n" + sample}, 400, "subtitle"},
		{[]string{"POST /parse?types=odd", sample}, 400, "use Explicit"},
		{[]string{"POST /parse", `{"text":"a"}` + "\n" + `{"text":1}`}, 400, "stdin:2"},
		{[]string{"POST /parse?id=a", `{"text":"a"}` + "\n" + `{"text":"b"}`}, 400, "two documents"},
		{[]string{"POST /parse?id=" + long[:1] + strings.Repeat("b", maxID), sample}, 400, "shorten it"},
		{[]string{"POST /parse", sample, "Content-Type: application/json"}, 400, "not a JSON object"},
		{[]string{"POST /parse", "%PDF-1.4"}, 400, "PDF"},
		{[]string{"POST /parse", sample, "Host: other.example"}, 403, "--allow-host"},
		{[]string{"GET /", "", "Host: localhost.other.example"}, 403, "--allow-host"},
		{[]string{"POST /parse", sample, "Origin: http://other.example"}, 403, "another site"},
		{[]string{"GET /other", ""}, 404, "/parse"},
		{[]string{"GET /parse", ""}, 405, "POST"},
		{[]string{"POST /parse", long}, 413, "--max-body"},
		{[]string{"POST /parse", long, "Transfer-Encoding: chunked"}, 413, "--max-body"},
		{[]string{"POST /parse", gzipped(long), "Content-Encoding: gzip"}, 413, "--max-body"},
		{[]string{"POST /parse", gzipped(long)}, 413, "--max-body"},
		{[]string{"POST /parse", gzipped(gzipped(long))}, 415, "twice"},
		{[]string{"POST /parse", "text=We+left+because+it+rained.", form}, 415, "is a form"},
		{[]string{"POST /parse", "id=a&text=" + sample, form}, 415, "is a form"},
		{[]string{"POST /parse", "We%20left", form}, 415, "is a form"},
		{[]string{"POST /parse", "x=1 holds because y=2 does.", form}, 200, `"because"`},
		{[]string{"POST /parse", "{\n\"score\": NaN,\n\"text\": \"" + sample + "\"}"}, 200, `"because"`},
		{[]string{"POST /parse", sample, "Content-Type: multipart/form-data; boundary=a"}, 415, "--data-binary"},
	} {
		w := call(s, c.request[0], c.request[1], c.request[2:]...)
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.holds) || w.Code != http.StatusOK && !json.Valid(w.Body.Bytes()) {
			t.Errorf("%.60q: %d %.200s", c.request, w.Code, w.Body)
		}
	}
	if !s.room.TryAcquire(bodiesHeld*maxBody) || s.requests.Load() != 0 {
		t.Error("a request kept its room")
	}
}

func TestAnotherLanguageGetsAWarning(t *testing.T) {
	s := newServer(t)
	foreign := call(s, "POST /parse", `{"id":"ü","text":"Мы ушли рано, потому что шёл дождь."}`)
	if got := foreign.Header().Get("Hence-Warning"); !strings.Contains(got, `"\u00fc" does not look like English`) {
		t.Errorf("got the warning %q", got)
	}
	if got := call(s, "POST /parse", sample).Header().Get("Hence-Warning"); got != "" {
		t.Errorf("got the warning %q for English", got)
	}
}

func TestFullQueue(t *testing.T) {
	s := newServer(t)
	s.requests.Store(maxRequests)
	if w := call(s, "POST /parse", sample); w.Code != http.StatusServiceUnavailable || w.Header().Get("Retry-After") == "" {
		t.Errorf("parse: %d %v", w.Code, w.Header())
	}
	if w := call(s, "GET /health", ""); w.Code != http.StatusOK {
		t.Errorf("health: %d", w.Code)
	}
}

func TestConcurrentClientsGetTheirOwnAnswers(t *testing.T) {
	s := newServer(t)
	var clients sync.WaitGroup
	for i := range 64 {
		text := strings.Repeat(fmt.Sprintf("We waited %d days, but nobody came. ", i), 1+i%8)
		want := relations(parsed(t, s, "stdin", text))
		clients.Go(func() {
			if w := call(s, "POST /parse", text, "Transfer-Encoding: chunked"); w.Body.String() != want {
				t.Errorf("client %d: %.200s", i, w.Body)
			}
		})
	}
	clients.Wait()
}

// closeSignal tells when a server has stopped listening.
type closeSignal struct {
	net.Listener
	closed chan struct{}
}

func (l closeSignal) Close() error {
	close(l.closed)
	return l.Listener.Close()
}

func TestShutdownFinishesRequests(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s, closed, served := newServer(t), make(chan struct{}), make(chan error, 1)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopFirst := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		stop()
		<-closed
		if s.ServeHTTP(w, r); len(served) > 0 {
			t.Error("Serve returned during a request")
		}
	})
	go func() { served <- Serve(ctx, closeSignal{listener, closed}, stopFirst, nil) }()
	response, err := http.Post("http://"+listener.Addr().String()+"/parse", "text/plain", strings.NewReader(sample))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || string(body) != relations(parsed(t, s, "stdin", sample)) {
		t.Errorf("got %s, %v", body, err)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func FuzzBody(f *testing.F) {
	for _, body := range []string{sample, `{"text":"a"}`, `{"sentences":[]}`, "1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n", gzipped("a"), ""} {
		f.Add(body)
	}
	s := newServer(f)
	f.Fuzz(func(t *testing.T, body string) {
		w := call(s, "POST /parse", body)
		for line := range bytes.Lines(w.Body.Bytes()) {
			if w.Code >= http.StatusInternalServerError || !json.Valid(line) {
				t.Fatalf("%d %s", w.Code, line)
			}
		}
	})
}
