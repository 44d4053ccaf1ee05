package searx

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hence/hence/internal/testenv"
)

// startSearx runs Debian's searx with testdata/settings.yml and returns its address.
func startSearx(t *testing.T) string {
	program := testenv.Program(t, "searx-run")
	template, err := os.ReadFile(filepath.Join("testdata", "settings.yml"))
	if err != nil {
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address, settings := free.Addr().String(), filepath.Join(t.TempDir(), "settings.yml")
	_, port, _ := net.SplitHostPort(address)
	if err := os.WriteFile(settings, []byte(strings.Replace(string(template), "PORT", port, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	server := exec.CommandContext(t.Context(), program)
	server.Env, server.Stderr = []string{"SEARX_SETTINGS_PATH=" + settings}, &log
	_ = free.Close() // the server takes the port over
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = server.Wait() // it is killed when the test ends
		close(ended)
	}()
	t.Cleanup(func() { <-ended })
	for {
		select {
		case <-ended:
			t.Fatalf("searx ended: %s", &log)
		case <-time.After(200 * time.Millisecond):
		}
		if connection, err := net.Dial("tcp", address); err == nil {
			_ = connection.Close()
			return "http://" + address
		}
	}
}

func TestRealServer(t *testing.T) {
	source, err := New(Options{URL: startSearx(t), Queries: 1, Timeout: time.Minute, Mine: mineBecause})
	if err != nil {
		t.Fatal(err)
	}
	// As written, "!co" would choose the engine and ":fr" the language.
	found, err := source.Candidates(t.Context(), pairOf("we !co", "it :fr"), all)
	if err != nil || len(found.List) != 25 {
		t.Errorf("got %d pairs, %v", len(found.List), err)
	}
	if found, err = source.Candidates(t.Context(), pairOf("no such", "text here"), all); err != nil || len(found.List) != 0 {
		t.Errorf("got %d pairs, %v", len(found.List), err)
	}
}
