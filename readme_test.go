package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hence/hence/internal/app/cli"
)

// TestReadmeExamples runs each hence command of the README, and compares its
// output with a text block that follows at once.
func TestReadmeExamples(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	command := regexp.MustCompile(`(?m)^(?:go run \.|hence) ([^#\n]+)`)
	commands, compared := 0, 0
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?").FindAllStringSubmatch(string(readme), -1) {
		var stdout, stderr bytes.Buffer
		for _, line := range command.FindAllStringSubmatch(block[1], -1) {
			commands++
			if status := cli.Run(strings.Fields("hence "+line[1]), strings.NewReader(""), &stdout, &stderr); status != 0 {
				t.Errorf("%s exits with %d: %s", line[0], status, &stderr)
			}
		}
		if want := block[2]; want != "" {
			if compared++; strings.TrimSpace(stdout.String()) != strings.TrimSpace(want) {
				t.Errorf("the README shows other output than this:\n%s", &stdout)
			}
		}
	}
	if commands < 5 || compared == 0 {
		t.Errorf("found %d commands and %d outputs in the README", commands, compared)
	}
}

func TestLinksInDocsLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(string(text), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			content, err := os.ReadFile(target)
			heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(match[2], "-", "[ -]") + `$`)
			if err != nil || match[2] != "" && !heading.Match(content) {
				t.Errorf("%s links to %s", page, match[0])
			}
		}
	}
}
