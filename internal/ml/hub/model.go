package hub

import (
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// Model names some files of a repository on the hub.
type Model struct {
	Name     string // such as "FacebookAI/roberta-base"
	Revision string // a commit, branch or tag
	Files    []File
}

// File is a file of a model. One that has only a name is checked against the size and sum that the hub reports.
type File struct {
	Name   string
	Size   int64
	SHA256 string
	GitID  string // the hub names a small file by this, and a large one by its SHA-256
}

// RoBERTaBase returns the encoder that the accurate model is built on, pinned to its last byte.
func RoBERTaBase() Model {
	return Model{
		Name:     "FacebookAI/roberta-base",
		Revision: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
		Files: []File{{
			Name:   "config.json",
			Size:   481,
			SHA256: "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
			GitID:  "8db5e7ac5bfc9ec8b613b776009300fe3685d957",
		}, {
			Name:   "tokenizer.json",
			Size:   1355863,
			SHA256: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
			GitID:  "ad0bcbeb288f0d1373d88e0762e66357f55b8311",
		}, {
			Name:   "model.safetensors",
			Size:   498818054,
			SHA256: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
		}},
	}
}

// Latest returns the named files on a repository's main branch. With none named, they are those of an encoder.
func Latest(name string, files ...string) Model {
	if len(files) == 0 {
		files = []string{"config.json", "tokenizer.json", "model.safetensors"}
	}
	model := Model{Name: name, Revision: "main"}
	for _, file := range files {
		model.Files = append(model.Files, File{Name: file})
	}
	return model
}

// All of these become parts of paths and addresses.
var (
	repositoryName = regexp.MustCompile(`^(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}$`)
	plainName      = regexp.MustCompile(`^\w[\w.-]*$`)
	gitID          = regexp.MustCompile(`^[0-9a-f]{40}$`)
	sha256Sum      = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

func (m Model) validate() error {
	// In the cache, "--" stands for the slash.
	if !repositoryName.MatchString(m.Name) || strings.Contains(m.Name, "--") {
		return fmt.Errorf("%q is not the name of a model on the hub, such as FacebookAI/roberta-base", m.Name)
	}
	if !plainName.MatchString(m.Revision) {
		return fmt.Errorf("%q is not a revision: give a commit, a branch or a tag", m.Revision)
	}
	for _, file := range m.Files {
		if !plainName.MatchString(file.Name) {
			return fmt.Errorf("%q is not the name of a file at the top of a repository", file.Name)
		}
	}
	return nil
}

// withBlob returns the file with the sum that the hub's name for its content gives, if it is a sum.
func (f File) withBlob(blob string) File {
	switch {
	case gitID.MatchString(blob):
		f.GitID = blob
	case sha256Sum.MatchString(blob):
		f.SHA256 = blob
	}
	return f
}

// blob returns the hub's name for the content, or "" if no sum is known.
func (f File) blob() string {
	if f.GitID != "" {
		return f.GitID
	}
	return f.SHA256
}

var errChecksum = errors.New("its checksum is wrong")

// check reads the file at path, and returns errChecksum unless it has f's sum.
func (f File) check(path string) error {
	sum, want := sha256.New(), f.SHA256
	if want == "" {
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		sum, want = sha1.New(), f.GitID
		fmt.Fprintf(sum, "blob %d\x00", info.Size())
	}
	got, err := hexSum(sum, path)
	if err == nil && got != want {
		return errChecksum
	}
	return err
}
