package pdtb

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hence/hence/data"
)

// readCorpus writes files into a folder, and reads them as a corpus.
func readCorpus(t *testing.T, contents map[string]string) (docs []*data.Document, err error) {
	t.Helper()
	folder := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	gold, raw, ok := Folders(folder)
	if !ok {
		t.Fatal("the folder is no corpus")
	}
	c, err := Open(gold, raw)
	if err != nil {
		return nil, err
	}
	for doc, err := range c.Documents(func(string) bool { return true }) {
		if err != nil {
			return nil, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

func TestTalkAnnotatedInTwoFiles(t *testing.T) {
	const text = "We left as it rained. Nobody stayed."
	for name, texts := range map[string][]string{
		"one text":        {"talk.txt"},
		"a text for each": {"talk_inter.txt", "talk_intra.txt"},
	} {
		contents := map[string]string{
			"ann/groups.xml":        "<AdjudicationGroups/>",
			"ann/01/talk_inter.txt": row(34, map[int]string{0: "EntRel", 14: "0..20", 20: "22..35"}),
			"ann/01/talk_intra.txt": row(34, map[int]string{0: "Explicit", 1: "8..10", 8: "Contingency", 14: "0..7", 20: "11..20"}),
		}
		for _, file := range texts {
			contents["raw/01/"+file] = text
		}
		docs, err := readCorpus(t, contents)
		if err != nil || len(docs) != 1 || docs[0].ID != "talk.txt" || len(docs[0].Relations) != 2 {
			t.Errorf("%s: %+v, %v", name, docs, err)
		}
		contents["raw/01/talk_intra.txt"] = "Another talk."
		if _, err := readCorpus(t, contents); err == nil || !strings.Contains(err.Error(), "texts differ") {
			t.Errorf("%s, and another text: %v", name, err)
		}
	}
}
