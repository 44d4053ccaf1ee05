package report_test

import (
	"bytes"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/app/server"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
)

var only = flag.String("only", ".", "run only the browser tests whose names match this `pattern`")

// TestInBrowser runs the tests in browsertest, in one instance of each browser.
func TestInBrowser(t *testing.T) {
	node := testenv.Program(t, "node")
	_, err := os.Stat("node_modules/puppeteer-core") // from "npm ci"
	testenv.Need(t, err)
	must(os.ReadDir("browsertest")) // so that a change there outdates a cached result

	pages := t.TempDir()
	for name, html := range map[string][]byte{
		"system":     pageOf(rain(), choices(), withoutText(), &data.Document{}),
		"comparison": comparison(),
		"rambling":   pageOf(rambling("")),
		"many":       pageOf(many()),
		"empty":      pageOf(),
	} {
		must(0, os.WriteFile(filepath.Join(pages, name+".html"), html, 0o600))
	}
	paste := httptest.NewServer(http.StripPrefix("/under", unreliableServer()))
	defer paste.Close()

	for _, browser := range []string{"chromium", "firefox-esr"} {
		t.Run(browser, func(t *testing.T) {
			tests := exec.Command(node, "--test-reporter=spec", "--test-name-pattern="+*only, "browsertest/all.js")
			tests.Env = append(os.Environ(),
				"BROWSER="+testenv.Program(t, browser), "PAGES="+pages, "PASTE="+paste.URL+"/under/", "DOWNLOADS="+t.TempDir())
			output, err := tests.CombinedOutput()
			t.Logf("%s", output)
			if err != nil {
				t.Error(err)
			}
		})
	}
}

// unreliableServer is the real server, except for texts that begin with the name of a mishap.
func unreliableServer() http.Handler {
	working := server.New(server.Config{Model: must(parser.Builtin()), MaxBody: 20_000})
	release := make(chan struct{})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		r.Body = io.NopCloser(bytes.NewReader(body))
		switch mishap, _, _ := bytes.Cut(body, []byte("!")); string(mishap) {
		case "Slow":
			select {
			case <-release:
				working.ServeHTTP(w, r)
			case <-r.Context().Done():
			}
		case "Release":
			select {
			case release <- struct{}{}:
			case <-r.Context().Done():
			}
		case "Dropped":
			panic(http.ErrAbortHandler)
		case "Refused":
			http.Error(w, `{"error":"<b>no</b>"}`, http.StatusBadRequest)
		case "Gateway":
			http.Error(w, "<h1>Bad gateway</h1>", http.StatusBadGateway)
		case "Login":
			must(io.WriteString(w, "<h1>Log in</h1>"))
		default:
			working.ServeHTTP(w, r)
		}
	})
}
