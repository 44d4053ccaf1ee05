// Package testenv finds the corpora and outside programs that some tests need.
// Where one is absent the test is skipped, except in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Root returns the root of the repository.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path inside the folder of corpora that lies beside the repository.
func Shared(tb testing.TB, elements ...string) string {
	tb.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.Join(elements...))
	_, err := os.Stat(path)
	Need(tb, err)
	return path
}

// Program returns the path of an outside program.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	Need(tb, err)
	return path
}

// Need skips the test if err says that something it needs is absent.
// .ci/run installs everything and sets HENCE_TEST_ALL, so that nothing is skipped there.
func Need(tb testing.TB, err error) {
	tb.Helper()
	switch {
	case err == nil:
	case os.Getenv("HENCE_TEST_ALL") != "":
		tb.Fatalf("missing requirement: %v", err)
	default:
		tb.Skipf("missing requirement: %v", err)
	}
}
