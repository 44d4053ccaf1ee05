package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hence/hence/internal/testenv"
)

func TestCheapSections(t *testing.T) {
	var out strings.Builder
	s := &session{out: &out, data: testenv.Shared(t, "data"), conventions: "pdtb2"}
	if err := s.run([]string{"corpora", "votes"}); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{`\| TED-MDB .*(\| +[1-9]\d\.\d ){3}`, `\| dev +\| +556 (\| +\d\d\.\d\d ){4}`} {
		if !regexp.MustCompile(row).MatchString(out.String()) {
			t.Errorf("no row like %s in\n%s", row, &out)
		}
	}
	s.model = "absent.hence"
	if err := s.run([]string{"accuracy"}); err == nil || !strings.Contains(err.Error(), "absent.hence") {
		t.Errorf("a missing model gives %v", err)
	}
}
