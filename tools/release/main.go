// Command release cross-builds the release archives and Python wheels. Run it in the root of the repository:
//
//	go run ./tools/release [-o dist] [-python PROGRAM] [OS/ARCH...]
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
var notices = []string{"LICENSE", "README.md", "parser/builtin/SOURCES.md", "parser/accurate/SOURCES.md"}

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "dist", "write the archives, wheels and SHA256SUMS into this new `folder`")
	python := flag.String("python", "python3", "build the wheels with the pip of this `program`; none if empty")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	err := files.WriteFolder(*folder, func(folder string) error { return release(folder, targets, *python) })
	if err != nil {
		log.Fatal("release: ", err)
	}
}

func release(folder string, targets []string, python string) error {
	texts, err := readTexts()
	if err != nil {
		return fmt.Errorf("%w: run this in the root of the repository", err)
	}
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
		err = files.Write(filepath.Join(folder, name), func(w io.Writer) error {
			return write(w, root, append([]member{program}, texts...))
		})
		if err == nil && python != "" {
			err = buildWheel(folder, python, system, architecture)
		}
		if err != nil {
			return err
		}
		log.Print(target)
	}
	return writeSums(folder)
}

// buildWheel leaves the work to python/build_hook.py, so that these wheels are the one that "pip install ." builds.
func buildWheel(folder, python, system, architecture string) error {
	command := exec.Command(python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ".")
	command.Env, command.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture), os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf(`building a wheel: %w: name another Python with -python, or none with -python ""`, err)
	}
	return nil
}

func writeSums(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var sums []byte
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), entry.Name())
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
