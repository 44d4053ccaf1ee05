package formats

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hence/hence/data/disrpt"
)

func TestWrongKindOfFileIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		disrpt.Header:                          "a DISRPT .rels file",
		"\uFEFF# newdoc id = a\r\n":            "a CoNLL-U",
		"We left early, so we missed it.\n":    "plain text",
		"id,text\n1,We left.\n":                "a CSV",
		`{"id": "a", "text": "We left."}`:      "texts in JSON Lines",
		`{"a": {"sentences": []}}`:             "a dataset's parses file",
		"[\n  {\n    \"DocID\": \"a\"\n  }\n]": "JSON that is not one object a line",
		"Explicit|3..5||\n":                    "a PDTB annotation file",
		"PK\x03\x04\x00\x00":                   "a binary file",
	} {
		path := filepath.Join(t.TempDir(), "input")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, asRelations := Reader{}.Relations(path)
		_, asDataset := Collect(Reader{}.Annotated(path, ""))
		for _, err := range []error{asRelations, asDataset} {
			if !strings.Contains(fmt.Sprint(err), " is "+want) {
				t.Errorf("%q: got %v", content, err)
			}
		}
	}
}
