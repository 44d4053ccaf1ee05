// Command release cross-builds the release archives. Run it in the root of the repository:
//
//	go run ./tools/release [-o dist] [OS/ARCH...]
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/version"
)

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// notices go into every archive, at the paths that the README's links expect.
var notices = []string{"LICENSE", "README.md", "parser/builtin/SOURCES.md"}

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "dist", "write the archives and SHA256SUMS into this new `folder`")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := files.WriteFolder(*folder, func(folder string) error { return release(folder, targets) }); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(folder string, targets []string) error {
	texts, err := readTexts()
	if err != nil {
		return fmt.Errorf("%w: run this in the root of the repository", err)
	}
	var sums []byte
	for _, target := range targets {
		system, architecture, _ := strings.Cut(target, "/")
		if system == "" || architecture == "" {
			return fmt.Errorf("%q is not a target: use some of %v", target, allTargets)
		}
		program, err := build(system, architecture)
		if err != nil {
			return fmt.Errorf("building %s: %w", target, err)
		}
		root := fmt.Sprintf("hence-%s-%s-%s", version.Number, system, architecture)
		name, write := root+".tar.gz", writeTar
		if system == "windows" {
			name, write, program.name = root+".zip", writeZip, program.name+".exe"
		}
		sum := sha256.New()
		err = files.WriteVerbatim(filepath.Join(folder, name), func(w io.Writer) error {
			return write(io.MultiWriter(w, sum), root, append([]member{program}, texts...))
		})
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sum.Sum(nil), name)
		log.Print(name)
	}
	return files.WriteBytes(filepath.Join(folder, "SHA256SUMS"), sums)
}

// readTexts returns the notices and the manual.
func readTexts() (texts []member, err error) {
	manual, _ := filepath.Glob("docs/*.*") // the pattern is well formed
	for _, path := range append(notices, manual...) {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		texts = append(texts, member{filepath.ToSlash(path), 0o644, content})
	}
	return texts, nil
}

func build(system, architecture string) (member, error) {
	scratch, err := os.MkdirTemp("", "hence-release")
	if err != nil {
		return member{}, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "hence")
	command := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, ".")
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture), os.Stderr
	if err := command.Run(); err != nil {
		return member{}, err
	}
	content, err := os.ReadFile(path)
	return member{"hence", 0o755, content}, err
}
