package hub

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestFetchWritesTheHubsLayout(t *testing.T) {
	m := newMockHub(t)
	folder := m.mustFetch(t, Latest(modelName))
	repository := filepath.Join(m.root, "models--owner--tiny")
	if want := filepath.Join(repository, "snapshots", m.commit); folder != want {
		t.Errorf("got %s, want %s", folder, want)
	}
	if commit, _ := os.ReadFile(filepath.Join(repository, "refs", "main")); string(commit) != m.commit {
		t.Errorf("main is %q", commit)
	}
	for name := range m.files {
		target, _ := os.Readlink(filepath.Join(folder, name))
		if filepath.Join(folder, target) != m.blobPath(name) {
			t.Errorf("%s links to %q", name, target)
		}
	}
	m.wantRanges(t, "")
}

func TestFetchFollowsARenamedRepository(t *testing.T) {
	newMockHub(t).mustFetch(t, Latest("tiny"))
}

func TestProgressCountsWhatWasMissing(t *testing.T) {
	m := newMockHub(t)
	if _, err := Fetch(t.Context(), Latest(modelName, "config.json"), nil); err != nil {
		t.Fatal(err)
	}
	want := int64(weightsSize + len(m.files["tokenizer.json"]))
	var counts []int64
	_, err := Fetch(t.Context(), m.pinned(), func(done, total int64) {
		counts = append(counts, done)
		if total != want {
			t.Errorf("the total is %d, want %d", total, want)
		}
	})
	if err != nil || len(counts) < 5 || !slices.IsSorted(counts) || counts[len(counts)-1] != want {
		t.Errorf("got %v, %v", counts, err)
	}
}

func TestTheCacheNeedsNoNetwork(t *testing.T) {
	m := newMockHub(t)
	if _, err := Cached(m.pinned()); !errors.Is(err, ErrNotCached) {
		t.Errorf("an empty cache gave %v", err)
	}
	t.Setenv("HF_HUB_OFFLINE", "True")
	m.mustFail(t, Latest(modelName), "not in the Hugging Face cache", "unset HF_HUB_OFFLINE")
	if m.requests > 0 {
		t.Errorf("%d requests", m.requests)
	}

	t.Setenv("HF_HUB_OFFLINE", "0")
	want := m.mustFetch(t, Latest(modelName))
	m.locked(func() { m.outage = func(_ http.ResponseWriter, r *http.Request) { t.Errorf("asked for %s", r.URL) } })
	m.mustFetch(t, m.pinned())
	for _, model := range []Model{m.pinned(), Latest(modelName)} {
		if got, err := Cached(model); got != want {
			t.Errorf("got %q, %v", got, err)
		}
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	m.mustFetch(t, Latest(modelName))
}

func TestTheCacheServesWhenTheHubIsDown(t *testing.T) {
	m := newMockHub(t)
	m.mustFetch(t, Latest(modelName))
	m.locked(func() { m.outage, m.requests = refuse(http.StatusBadGateway, ""), 0 })
	m.mustFetch(t, Latest(modelName))
	if m.requests != 1 {
		t.Errorf("%d requests", m.requests)
	}
}

func TestANewCommitReusesBlobsAndKeepsTheOldUntilItIsWhole(t *testing.T) {
	m := newMockHub(t)
	m.mustFetch(t, Latest(modelName))
	m.locked(func() { m.commit, m.files["config.json"] = strings.Repeat("b", 40), []byte("{}") })
	second := m.mustFetch(t, Latest(modelName))
	m.wantRanges(t, "")

	m.locked(func() {
		m.commit, m.files[weights] = strings.Repeat("c", 40), noise(2)
		m.faults = []http.HandlerFunc{refuse(http.StatusForbidden, "")}
	})
	m.mustFail(t, Latest(modelName), "403 Forbidden")
	if got, err := Cached(Latest(modelName)); got != second {
		t.Errorf("got %q, %v, want %s", got, err, second)
	}
}

func TestADamagedCacheIsNoticedAndMended(t *testing.T) {
	m := newMockHub(t)
	m.mustFetch(t, Latest(modelName))
	for _, model := range []Model{m.pinned(), Latest(modelName)} {
		for name, content := range m.files {
			flipped := slices.Clone(content)
			flipped[3] ^= 1
			write(t, m.blobPath(name), flipped)
			if _, err := Cached(model); !errors.Is(err, ErrNotCached) || !errors.Is(err, errChecksum) {
				t.Errorf("a damaged %s gave %v", name, err)
			}
			m.mustFetch(t, model)

			os.Remove(m.blobPath(name))
			if _, err := Cached(model); !errors.Is(err, ErrNotCached) {
				t.Errorf("a missing %s gave %v", name, err)
			}
			m.mustFetch(t, model)
		}
	}
}

func TestWithoutSymbolicLinks(t *testing.T) {
	m := newMockHub(t)
	symlink = func(string, string) error { return errors.ErrUnsupported }
	t.Cleanup(func() { symlink = os.Symlink })
	folder := m.mustFetch(t, Latest(modelName))
	m.mustFetch(t, Latest(modelName))
	m.wantRanges(t, "")
	if got, err := Cached(Latest(modelName)); got != folder {
		t.Errorf("got %q, %v", got, err)
	}
	write(t, filepath.Join(folder, weights), noise(2))
	m.mustFetch(t, Latest(modelName))
}

func TestFetchSurvivesFaults(t *testing.T) {
	whole := serve(noise(1))
	type faults = []http.HandlerFunc
	for name, c := range map[string]struct {
		faults faults
		ranges []string
	}{
		"cut":                  {faults{partly(whole, 1000, cut)}, []string{"", "bytes=1000-"}},
		"stall in the body":    {faults{partly(whole, 1000, stall)}, []string{"", "bytes=1000-"}},
		"stall before it":      {faults{stall}, []string{"", ""}},
		"busy":                 {faults{refuse(503, ""), refuse(429, "")}, []string{"", "", ""}},
		"server cannot resume": {faults{partly(whole, 9, cut), ignoringRange(whole)}, []string{"", "bytes=9-"}},
		"more cuts than tries": {
			slices.Repeat(faults{partly(whole, 1, cut)}, maxFailures+1),
			[]string{"", "bytes=1-", "bytes=2-", "bytes=3-", "bytes=4-", "bytes=5-", "bytes=6-"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMockHub(t)
			if strings.HasPrefix(name, "stall") {
				t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
			}
			m.faults = c.faults
			m.mustFetch(t, m.pinned())
			m.wantRanges(t, c.ranges...)
		})
	}
}

func TestASlowConnectionIsNotAStalledOne(t *testing.T) {
	m := newMockHub(t)
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
	m.faults = []http.HandlerFunc{func(w http.ResponseWriter, _ *http.Request) {
		for chunk := range slices.Chunk(noise(1), weightsSize/30) {
			time.Sleep(40 * time.Millisecond)
			_, _ = w.Write(chunk)
		}
	}}
	m.mustFetch(t, m.pinned())
	m.wantRanges(t, "")
}

func TestTheNextRunResumes(t *testing.T) {
	m := newMockHub(t)
	m.faults = slices.Repeat([]http.HandlerFunc{partly(ignoringRange(serve(noise(1))), 1000, cut)}, 1+maxFailures)
	m.mustFail(t, m.pinned(), "cannot download owner/tiny", "unexpected EOF", "continues from byte 1000")
	m.locked(func() { m.ranges = nil })
	m.mustFetch(t, Latest(modelName))
	m.wantRanges(t, "bytes=1000-")
}

func TestAnInterruptKeepsWhatArrived(t *testing.T) {
	m := newMockHub(t)
	m.faults = []http.HandlerFunc{partly(serve(noise(1)), 1000, stall)}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Fetch(ctx, Latest(modelName, weights), func(done, _ int64) {
		if done == 1000 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	m.mustFetch(t, m.pinned())
	m.wantRanges(t, "", "bytes=1000-")
}

func TestWhatAnEarlierRunLeft(t *testing.T) {
	for name, c := range map[string]struct {
		left   []byte
		ranges []string
	}{
		"all":         {noise(1), nil},
		"wrong bytes": {noise(2)[:500], []string{"bytes=500-", ""}},
		"too much":    {append(noise(1), 0), []string{""}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMockHub(t)
			write(t, m.blobPath(weights)+".incomplete", c.left)
			m.mustFetch(t, m.pinned())
			m.wantRanges(t, c.ranges...)
		})
	}
}

func TestWrongContentNeverEntersTheCache(t *testing.T) {
	m := newMockHub(t)
	m.faults = []http.HandlerFunc{serve(noise(2)), serve([]byte("<html>Sign in to this network</html>"))}
	m.mustFail(t, Latest(modelName), weights, "checksum is wrong")
	m.mustFail(t, m.pinned(), "something other than the 600000 bytes", "proxy")

	pinned := m.pinned()
	m.locked(func() { m.files[weights] = noise(2) }) // a mirror whose sums fit its own, other content
	m.mustFail(t, pinned, "checksum is wrong")
}

func TestConcurrentFetchesDownloadOnce(t *testing.T) {
	m := newMockHub(t)
	var group sync.WaitGroup
	for range 4 { // each opens the lock file for itself, as a process would
		group.Go(func() {
			if _, err := Fetch(t.Context(), Latest(modelName), nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	m.mustFetch(t, m.pinned())
	m.wantRanges(t, "")
}

func TestWaitingForAnotherProcessShowsItsProgressAndCanBeInterrupted(t *testing.T) {
	m := newMockHub(t)
	model := Latest(modelName, weights)
	cache, _ := openCache(model)
	lock, err := cache.lock(t.Context(), m.describe(weights), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer lock.Close()
	write(t, m.blobPath(weights)+".incomplete", noise(1)[:77])
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var shown int64
	_, err = Fetch(ctx, model, func(done, _ int64) {
		shown = done
		cancel()
	})
	if !errors.Is(err, context.Canceled) || shown != 77 {
		t.Errorf("got %v after %d bytes", err, shown)
	}
	m.wantRanges(t)
}

func TestErrorsNameCauseAndRemedy(t *testing.T) {
	m := newMockHub(t)
	m.mustFail(t, Latest("owner/tinny"), "owner/tinny", "no public model", "spelling")
	m.mustFail(t, Latest(modelName, "vocab.txt"), "has no vocab.txt", "choose a model")
	m.mustFail(t, Model{modelName, "v2", Latest(modelName).Files}, "no revision v2")
	for _, name := range []string{"", "../tiny", "./tiny", "/tiny", "a/b/c", "owner--tiny", "owner/tiny?x", `C:\tiny`} {
		m.mustFail(t, Latest(name), "not the name of a model")
	}
	m.mustFail(t, Model{Name: modelName, Revision: "../main"}, "not a revision")
	m.mustFail(t, Latest(modelName, "../config.json"), "not the name of a file")

	headers := func(commit, etag string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Repo-Commit", commit)
			w.Header().Set("ETag", etag)
			serve([]byte("{}"))(w, r)
		}
	}
	for _, c := range []struct {
		answer http.HandlerFunc
		want   string
	}{
		{refuse(401, "GatedRepo"), "restricts access: fetch it with"},
		{refuse(429, ""), "429 Too Many Requests: try again"},
		{refuse(404, ""), "404 Not Found for config.json: check"},
		{headers("../main", m.commit), "did not give the commit, size and checksum"},
		{headers(m.commit, "../sum"), "did not give the commit, size and checksum"},
		{http.RedirectHandler("/again", http.StatusFound).ServeHTTP, "too many redirects"},
		{cut, "check the network"},
	} {
		m.locked(func() { m.outage = c.answer })
		m.mustFail(t, Latest(modelName), c.want)
	}
	t.Setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.02")
	m.locked(func() { m.outage = stall })
	m.mustFail(t, Latest(modelName), "nothing arrived for 20ms")
}

func TestBadSettings(t *testing.T) {
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	file := filepath.Join(t.TempDir(), "file")
	write(t, file, nil)
	for _, c := range []struct{ variable, value, want string }{
		{"HF_ENDPOINT", "no scheme", "HF_ENDPOINT is not an address"},
		{"HF_ENDPOINT", untrusted.URL, "add its certificate"},
		{"HF_HUB_DOWNLOAD_TIMEOUT", "soon", `HF_HUB_DOWNLOAD_TIMEOUT is "soon"`},
		{"HF_HUB_CACHE", file, "set HF_HUB_CACHE to a folder"},
	} {
		m := newMockHub(t)
		t.Setenv(c.variable, c.value)
		m.mustFail(t, m.pinned(), c.want)
	}
}

func TestCacheRoot(t *testing.T) {
	home, err := os.UserHomeDir()
	if err != nil {
		t.Skip(err)
	}
	for _, c := range []struct{ hubCache, hfHome, xdg, want string }{
		{"", "", "", home + "/.cache/huggingface/hub"},
		{"", "", "/xdg", "/xdg/huggingface/hub"},
		{"", "/hf", "/xdg", "/hf/hub"},
		{"", "~/hf", "", home + "/hf/hub"},
		{"/models", "/hf", "/xdg", "/models"},
	} {
		t.Setenv("HF_HUB_CACHE", c.hubCache)
		t.Setenv("HF_HOME", c.hfHome)
		t.Setenv("XDG_CACHE_HOME", c.xdg)
		if got, err := cacheRoot(); got != filepath.FromSlash(c.want) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
