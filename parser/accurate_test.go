package parser

import (
	"bytes"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/ml/hub"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/neural"
	"github.com/hence/hence/parser/builtin"
)

func fineTune(t *testing.T, f FineTuning) *Model {
	t.Helper()
	docs, err := formats.Collect(formats.Reader{}.Annotated(filepath.Join(testenv.Root(), "examples", "dataset"), ""))
	if err != nil {
		t.Fatal(err)
	}
	f.Epochs = 1
	m, err := Train(docs, TrainOptions{FineTuning: &f, Sources: []Source{{Use: "relations", Name: "examples"}}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// tinyRelease stands a tiny model in for the accurate one, with empty caches and a hub of its own.
type tinyRelease struct {
	model    *Model
	encoder  string // folder
	requests atomic.Int64
}

func newTinyRelease(t *testing.T) *tinyRelease {
	r := &tinyRelease{encoder: testenv.TinyEncoder(t, "roberta")}
	r.model = fineTune(t, FineTuning{Encoder: r.encoder})
	pinned := hub.Latest("tiny/encoder")
	pinned.Revision = strings.Repeat("a", 40)
	for i := range pinned.Files {
		file := &pinned.Files[i]
		info, err := os.Stat(filepath.Join(r.encoder, file.Name))
		if err != nil {
			t.Fatal(err)
		}
		file.Size = info.Size()
		file.SHA256, _ = hub.SHA256(filepath.Join(r.encoder, file.Name))
	}
	shipped := accurateKit
	t.Cleanup(func() { accurateKit = shipped })
	accurateKit = kit{r.model.stored, r.model.parts[adaptersKind], pinned}

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.requests.Add(1)
		http.ServeFile(w, request, filepath.Join(r.encoder, path.Base(request.URL.Path)))
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_HUB_OFFLINE", "")
	for _, folder := range []string{"HF_HUB_CACHE", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(folder, t.TempDir())
	}
	return r
}

// download requires the very encoder and adapters that training gave, beside the built-in parts.
func (r *tinyRelease) download(t *testing.T, options DownloadOptions) string {
	t.Helper()
	path, err := Download(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	base, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	content := maps.Clone(base.parts)
	content[encoderKind], content[adaptersKind] = r.model.parts[encoderKind], r.model.parts[adaptersKind]
	var want bytes.Buffer
	whole, err := assemble(r.model.manifest, content)
	if err != nil || whole.Write(&want) != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Fatalf("%s is not the model that was trained: %v", path, err)
	}
	return path
}

func TestDownloadMakesTheAccurateModelOnce(t *testing.T) {
	r := newTinyRelease(t)
	if _, err := Accurate(); !errors.Is(err, ErrNotDownloaded) || r.requests.Load() > 0 {
		t.Fatalf("before the download, Accurate gives %v after %d requests", err, r.requests.Load())
	}
	var arrived int64
	path := r.download(t, DownloadOptions{Progress: func(done, _ int64) { arrived = done }})
	requests := r.requests.Load()
	if requests == 0 || arrived == 0 {
		t.Errorf("%d requests, with progress up to %d bytes", requests, arrived)
	}
	m, err := Accurate()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := m.Parse("We left because it rained."); err != nil || m.Close() != nil {
		t.Error(err)
	}

	if err := os.Truncate(path, 1000); err != nil {
		t.Fatal(err)
	}
	if _, err := Accurate(); err == nil || !strings.Contains(err.Error(), "'hence download' makes it afresh") {
		t.Errorf("a damaged model gives %v", err)
	}
	r.download(t, DownloadOptions{})
	if r.requests.Load() != requests {
		t.Error("the encoder was fetched again, though it is in the hub's cache")
	}
}

func TestDownloadFromAFolderChecksIt(t *testing.T) {
	r := newTinyRelease(t)
	_, err := Download(t.Context(), DownloadOptions{From: testenv.TinyEncoder(t, "bert")})
	if err == nil || !strings.Contains(err.Error(), "config.json is not that of tiny/encoder") {
		t.Errorf("another encoder gives %v", err)
	}
	if _, err := Accurate(); !errors.Is(err, ErrNotDownloaded) {
		t.Errorf("after the refusal, Accurate gives %v", err)
	}
	r.download(t, DownloadOptions{From: r.encoder})
	if r.requests.Load() > 0 {
		t.Error("the hub was asked")
	}
}

func TestFineTuningStartsFromTheAccurateModelOnItsEncoder(t *testing.T) {
	r := newTinyRelease(t)
	for _, c := range []struct {
		FineTuning
		inherits bool
	}{
		{FineTuning{Encoder: r.encoder}, true},
		{FineTuning{Encoder: r.encoder, FromScratch: true}, false},
		{FineTuning{Encoder: testenv.TinyEncoder(t, "bert")}, false},
	} {
		m := fineTune(t, c.FineTuning)
		credited := slices.Contains(m.manifest.Sources, Source{Use: "adapters", Name: "examples"})
		asFromScratch := bytes.Equal(m.parts[adaptersKind], r.model.parts[adaptersKind])
		if credited != c.inherits || asFromScratch != c.FromScratch {
			t.Errorf("%+v: credited %t, same weights as from scratch %t", c, credited, asFromScratch)
		}
	}
}

// The accurate model's thresholds were fitted with the built-in parts, so new ones need tools/rebuild.sh's last step.
func TestTheAccurateModelsManifestListsTheShippedParts(t *testing.T) {
	manifest, err := readManifest(accurateKit.manifest)
	if err != nil {
		t.Fatal(err)
	}
	files := builtin.Files()
	files[fileOf(adaptersKind)] = accurateKit.adapters
	listed := slices.DeleteFunc(manifest.Parts, func(p Part) bool { return p.Kind == encoderKind })
	if len(listed) != len(files)-1 || !manifest.Encoder.isRoBERTaBase() { // files has a manifest too
		t.Fatalf("the manifest lists %+v on %+v", listed, manifest.Encoder)
	}
	_, err = neural.ReadAdapters(accurateKit.adapters)
	if err := errors.Join(err, verify(listed, files)); err != nil {
		t.Error(err)
	}
}
