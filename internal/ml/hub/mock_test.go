package hub

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	modelName   = "owner/tiny"
	weights     = "model.safetensors"
	weightsSize = 600_000
)

// mockHub answers as the hub does: it redirects a small file to another of its own paths, and a large one to a CDN
// whose ETag is no checksum of the file.
type mockHub struct {
	hub, cdn *httptest.Server
	root     string // of the cache

	mu       sync.Mutex
	commit   string
	files    map[string][]byte
	requests int
	ranges   []string           // of each request to the CDN
	faults   []http.HandlerFunc // answer the next requests to the CDN
	outage   http.HandlerFunc   // answers all requests to the hub
}

// newMockHub starts a hub, and points the environment at it and at an empty cache.
func newMockHub(t *testing.T) *mockHub {
	m := &mockHub{root: t.TempDir(), commit: strings.Repeat("a", 40), files: map[string][]byte{
		"config.json":    []byte(`{"model_type": "roberta"}`),
		"tokenizer.json": []byte(`{"model": {}}`),
		weights:          noise(1),
	}}
	m.hub = httptest.NewServer(http.HandlerFunc(m.serveHub))
	m.cdn = httptest.NewServer(http.HandlerFunc(m.serveCDN))
	t.Cleanup(m.hub.Close)
	t.Cleanup(m.cdn.Close)
	t.Setenv("HF_ENDPOINT", m.hub.URL+"/")
	t.Setenv("HF_HUB_CACHE", m.root)
	t.Setenv("HF_HUB_OFFLINE", "")
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "30")
	firstPause = time.Millisecond
	return m
}

func noise(seed byte) []byte {
	content := make([]byte, weightsSize)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(content)
	return content
}

// pinned describes the hub's files, with sums that are worked out here.
func (m *mockHub) pinned() Model {
	model := Latest(modelName)
	model.Revision = m.commit
	for i := range model.Files {
		model.Files[i] = m.describe(model.Files[i].Name)
	}
	return model
}

func (m *mockHub) describe(name string) File {
	content := m.files[name]
	file := File{Name: name, Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}
	if name != weights {
		file.GitID = fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
	}
	return file
}

func (m *mockHub) blobPath(name string) string {
	return filepath.Join(m.root, "models--owner--tiny", "blobs", m.describe(name).blob())
}

// locked runs a function that reads or changes the hub while requests may still be ending.
func (m *mockHub) locked(f func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f()
}

func (m *mockHub) serveHub(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests++
	if m.outage != nil {
		m.outage(w, r)
		return
	}
	path, direct := strings.CutPrefix(r.URL.Path, "/api/resolve-cache")
	repository, rest, _ := strings.Cut(path[1:], "/resolve/")
	revision, name, _ := strings.Cut(rest, "/")
	file := m.describe(name)
	etag := strconv.Quote(cmp.Or(file.GitID, file.SHA256))
	switch {
	case repository == "tiny": // its former name
		http.Redirect(w, r, "/owner"+path, http.StatusTemporaryRedirect)
	case repository != modelName:
		refuse(http.StatusUnauthorized, "")(w, r)
	case revision != "main" && revision != m.commit:
		refuse(http.StatusNotFound, "RevisionNotFound")(w, r)
	case m.files[name] == nil:
		refuse(http.StatusNotFound, "EntryNotFound")(w, r)
	case name == weights:
		w.Header().Set("X-Repo-Commit", m.commit)
		w.Header().Set("X-Linked-Etag", etag)
		w.Header().Set("X-Linked-Size", fmt.Sprint(file.Size))
		http.Redirect(w, r, m.cdn.URL+"/content?Signature=long", http.StatusFound)
	case direct:
		w.Header().Set("X-Repo-Commit", m.commit)
		w.Header().Set("ETag", "W/"+etag)
		serve(m.files[name])(w, r)
	default:
		http.Redirect(w, r, "/api/resolve-cache"+path, http.StatusTemporaryRedirect)
	}
}

func (m *mockHub) serveCDN(w http.ResponseWriter, r *http.Request) {
	var answer http.HandlerFunc
	m.locked(func() {
		m.ranges = append(m.ranges, r.Header.Get("Range"))
		answer = serve(m.files[weights])
		if len(m.faults) > 0 {
			answer, m.faults = m.faults[0], m.faults[1:]
		}
	})
	w.Header().Set("ETag", strconv.Quote(strings.Repeat("c", 64)))
	answer(w, r)
}

func serve(content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func refuse(status int, code string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Error-Code", code)
		w.WriteHeader(status)
	}
}

// partly sends the headers of an answer and n bytes of its body, and then does something else.
func partly(answer http.HandlerFunc, n int, then http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		whole := httptest.NewRecorder()
		answer(whole, r)
		for name, values := range whole.Header() {
			w.Header()[name] = values
		}
		w.WriteHeader(whole.Code)
		_, _ = w.Write(whole.Body.Bytes()[:n])
		w.(http.Flusher).Flush()
		then(w, r)
	}
}

func ignoringRange(answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Range")
		answer(w, r)
	}
}

func cut(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func stall(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// mustFetch fetches a model, and checks that the folder holds the hub's files and no other.
func (m *mockHub) mustFetch(t *testing.T, model Model) string {
	t.Helper()
	folder, err := Fetch(t.Context(), model, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range m.files {
		if got, err := os.ReadFile(filepath.Join(folder, name)); !bytes.Equal(got, want) {
			t.Fatalf("%s differs from the hub's (%v)", name, err)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != len(m.files) {
		t.Fatalf("the folder holds %v", entries)
	}
	return folder
}

// mustFail fetches a model, and checks the error and that no weights appeared.
func (m *mockHub) mustFail(t *testing.T, model Model, phrases ...string) {
	t.Helper()
	folder, err := Fetch(t.Context(), model, nil)
	if err == nil || folder != "" {
		t.Fatalf("got %q, %v", folder, err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q does not say %q", err, phrase)
		}
	}
	if _, err := os.Stat(m.blobPath(weights)); err == nil {
		t.Error("the weights are in the cache")
	}
}

func (m *mockHub) wantRanges(t *testing.T, want ...string) {
	t.Helper()
	m.locked(func() {
		if got := fmt.Sprintf("%q", m.ranges); got != fmt.Sprintf("%q", want) {
			t.Errorf("the CDN was asked for %s, want %q", got, want)
		}
	})
}

// StartMock is newMockHub for the tests that import testenv, which imports this package. It returns the model's name.
func StartMock(t *testing.T) string {
	newMockHub(t)
	return modelName
}
