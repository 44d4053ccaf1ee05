package formats

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/pdtb"
	"github.com/hence/hence/internal/files"
)

// CheckOutput refuses to write over an input, or over a file of any dataset or
// corpus, by any path or link. In a folder that is an input, only the output of
// an earlier run may be replaced.
func CheckOutput(output string, inputs ...string) error {
	target, err := files.Target(output)
	if err != nil {
		return nil // there is nothing to lose, and writing reports the cause
	}
	old, _ := os.Stat(target) // nil if there is no file yet
	if old != nil && !old.Mode().IsRegular() {
		return nil
	}
	if folder := cmp.Or(ownerOf(target, old), ownerOf(output, old)); folder != "" {
		return optionf("%s is the name of one of the data files in %s: write to another file", output, folder)
	}
	if old == nil {
		return nil
	}
	for _, input := range inputs {
		if slices.ContainsFunc(filesReadFor(input), func(path string) bool { return holds(path, old) }) {
			return optionf("%s is an input, and would be lost: write to another file", output)
		}
		if collectionAt(input) == nil && holds(input, old) && !IsOutput(target) {
			return optionf("%s is one of the inputs in %s, and would be lost: write to another file", output, input)
		}
	}
	return nil
}

// ownerOf returns the dataset or corpus that a path belongs to, or "". A dataset's
// names are its own even before it has the file, which would then be taken for gold.
func ownerOf(path string, old fs.FileInfo) string {
	path, _ = filepath.Abs(path) // without a working folder, writing fails too
	if folder := filepath.Dir(path); isDatasetName(filepath.Base(path)) && conll.IsDataset(folder) {
		return folder
	}
	for ; old != nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		name := strings.ToLower(filepath.Base(path))
		if slices.Contains([]string{"raw", "gold", "ann"}, name) && collectionAt(filepath.Dir(path)) != nil {
			return filepath.Dir(path)
		}
	}
	return ""
}

func isDatasetName(name string) bool {
	return slices.Contains([]string{
		"parses.json", "pdtb-parses.json", "pdtb-data.json", sharedTaskFile, pdtb2File, pdtb3File, conll.NoSensesFile,
	}, strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// filesReadFor lists the files and folders that are read with an input, other than those in a plain folder.
func filesReadFor(input string) (paths []string) {
	entries, err := os.ReadDir(input)
	switch {
	case err != nil && Extension(input) == RelsExtension:
		words, _ := sibling(input, wordsExtensions...) // "" if there is none
		return []string{input, words}
	case err != nil && conll.IsDataset(filepath.Dir(input)):
		return append(filesReadFor(filepath.Dir(input)), input)
	case err != nil:
		return []string{input}
	case conll.IsDataset(input):
		for _, entry := range entries {
			if isDatasetName(entry.Name()) || strings.EqualFold(entry.Name(), "raw") {
				paths = append(paths, filepath.Join(input, entry.Name()))
			}
		}
	case IsCorpus(input):
		gold, raw, _ := pdtb.Folders(input)
		return []string{gold, raw}
	}
	return paths
}

// holds reports whether a path is a file, or a folder with that file below it among those that are read.
func holds(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return os.SameFile(info, file)
	}
	entries, _ := os.ReadDir(path) // what cannot be read is no input
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		child := filepath.Join(path, entry.Name())
		if entry.IsDir() {
			return holds(child, file)
		}
		info, _ := os.Stat(child) // a link to a folder is not followed
		return os.SameFile(info, file) && !strings.HasPrefix(entry.Name(), ".")
	})
}

// startsLikeOutput knows the beginnings of what hence writes and does not read as documents.
var startsLikeOutput = matches(`^(?:` + strings.Join([]string{
	`\{"DocID":".*?","ID":\d+,"Type":"`,                                // json
	`.+(?: #\d+ \S+ \(\w+, [01]\.\d\d\)\n  Arg1  |: no relations\n\n)`, // text
	`doc_id[,\t]relation_id[,\t]`,                                      // csv and tsv
	`\{"doc_id":".*?","relations":\[`,                                  // documents
	`(?:\{")?doc_id.*_per_1000`,                                        // stats
	`<!doctype html>\n(?:<.*\n){1,8}<title>.*hence</title>\n<style>`,   // html
	`(?:Explicit|Implicit|AltLex|EntRel|Hypophora)(?:\|.*){33}`,        // pipe
	`doc\tunit1_toks\t`,                                                // rels
	`[01]+\t\S+\t\d+\n`,                                                // clusters
	`henceidx`,                                                         // an index
}, "|") + `)`)

// IsOutput reports whether a file is empty or was written by hence. CoNLL-U and
// corpora, which are input too, count only beside the file that they were made from.
func IsOutput(path string) bool {
	if IsCorpus(path) {
		texts, _ := os.ReadDir(filepath.Join(path, "raw", "00"))
		return len(texts) > 0 && isBeside(path, texts[0].Name())
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false // looking into a pipe would consume it
	}
	f, err := files.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, err := io.ReadAll(io.LimitReader(f, 4096))
	if rest, isCoNLLU := strings.CutPrefix(string(head), "# newdoc id = "); isCoNLLU {
		id, _, _ := strings.Cut(rest, "\n")
		return strings.Contains(rest, "Conn=") && isBeside(path, id)
	}
	return err == nil && (len(head) == 0 || startsLikeOutput(head))
}

// isBeside reports whether another file in a path's folder has the name that a DocID came from.
func isBeside(path, docID string) bool {
	name, _, _ := strings.Cut(docID, ":") // a record without an ID is called FILE:LINE
	if !filepath.IsLocal(name) || name == strings.TrimSuffix(filepath.Base(path), ".gz") {
		return false
	}
	return slices.ContainsFunc([]string{name, name + ".gz"}, func(name string) bool {
		info, err := os.Stat(filepath.Join(filepath.Dir(path), name))
		return err == nil && !info.IsDir()
	})
}
