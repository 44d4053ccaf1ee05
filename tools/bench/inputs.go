//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/token"
)

// inputs writes the benchmark's files. It streams them, because a child's peak
// memory starts from its parent's.
type inputs struct {
	corpora, folder string
	tokens          map[string]int
	err             error
}

func (in *inputs) writeBoth(first, second string, fill func(first, second io.Writer) error) {
	in.err = errors.Join(in.err, files.Write(filepath.Join(in.folder, first), func(a io.Writer) error {
		return files.Write(filepath.Join(in.folder, second), func(b io.Writer) error { return fill(a, b) })
	}))
}

// dataset repeats a split of GDTB under new DocIDs.
func (in *inputs) dataset(name, split string, copies int) {
	raw := filepath.Join(in.folder, name, "raw")
	source, err := conll.Open(filepath.Join(in.corpora, "gdtb", split))
	if in.err = errors.Join(in.err, err, os.MkdirAll(raw, 0o777)); in.err != nil {
		return
	}
	in.writeBoth(filepath.Join(name, "parses.json"), filepath.Join(name, "relations.json"), func(parses, relations io.Writer) error {
		gold, err := source.RelationsPath()
		if err != nil {
			return err
		}
		separator := "{"
		for doc, err := range source.Annotated(gold) {
			if err != nil {
				return err
			}
			for id, n := doc.ID, 0; n < copies && err == nil; n++ {
				doc.ID = fmt.Sprintf("%s_%d", id, n)
				doc.Locate()
				_, parsesErr := parses.Write(conll.AppendParses([]byte(separator), doc))
				_, relationsErr := relations.Write(conll.AppendGold(nil, doc))
				err = errors.Join(parsesErr, relationsErr, os.WriteFile(filepath.Join(raw, doc.ID), []byte(doc.Text), 0o666))
				separator = ","
				in.tokens[name] += len(doc.Tokens)
			}
			if err != nil {
				return err
			}
		}
		_, err = io.WriteString(parses, "}")
		return err
	})
}

// prose writes about so many tokens of magazine articles, as JSON Lines and as one text.
func (in *inputs) prose(name string, size int) {
	in.writeBoth(name+".jsonl", name+".txt", func(records, whole io.Writer) error {
		for doc, err := range text.ReadLinesFile(filepath.Join(in.corpora, "text", "oanc-slate-00.jsonl.gz"), text.Fields{}) {
			if err != nil || in.tokens[name] >= size {
				return err
			}
			tokens, _ := token.Split(doc.Text)
			in.tokens[name] += len(tokens)
			_, err = io.WriteString(whole, doc.Text+"\n\n")
			if err := errors.Join(err, json.NewEncoder(records).Encode(map[string]string{"id": doc.ID, "text": doc.Text})); err != nil {
				return err
			}
		}
		return nil
	})
}
