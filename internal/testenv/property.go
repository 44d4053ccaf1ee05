package testenv

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func init() {
	// Defaults, which the command line can replace.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}

// Property checks a property on the same random cases in every run.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
