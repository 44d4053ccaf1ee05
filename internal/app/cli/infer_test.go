package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestInferFromTheWeb runs testdata/search with a mock server at $SERVER, which blocks all but its first three requests.
func TestInferFromTheWeb(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case requests.Add(1) > 3:
			w.WriteHeader(http.StatusTooManyRequests)
		case strings.Contains(r.FormValue("q"), "raining"):
			fmt.Fprint(w, `{"results":[{"url":"a","content":"News ... They stayed at home because it was raining."}]}`)
		}
	}))
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Dir:   filepath.Join("testdata", "search"),
		Setup: func(env *testscript.Env) error { env.Setenv("SERVER", server.URL); return nil },
	})
}
