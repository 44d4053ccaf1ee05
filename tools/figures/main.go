// Command figures prints the accuracy tables of the docs as Markdown, by running
// hence as the docs say. Without a SECTION it runs them all.
//
//	go run ./tools/figures [-m MODEL] [-index FILE] DATA [SECTION...]
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hence/hence/internal/table"
)

const module = "github.com/hence/hence"

type section struct {
	name, page string
	print      func(*session)
}

var sections = []section{
	{"accuracy", "model.md", accuracy},
	{"senses", "model.md", senses},
	{"corpora", "conventions.md", corpora},
	{"disrpt", "results.md", disrpt},
	{"minimalist", "model.md", minimalist},
	{"stages", "model.md", stages},
	{"groups", "model.md", groups},
	{"word-pairs", "results.md", wordPairs},
	{"findings", "results.md", findings},
	{"clusters", "results.md", clusters},
	{"minimalist-stages", "results.md", minimalistStages},
	{"votes", "results.md", votes},
	{"inference", "results.md", inference},
	{"syntax", "syntax.md", syntax},
}

// session runs commands. After the first failure it runs and prints nothing.
type session struct {
	data, model, index string

	out     io.Writer
	scratch string
	spent   time.Duration // CPU time
	err     error
}

func main() {
	log.SetFlags(0)
	s := &session{out: os.Stdout}
	flag.StringVar(&s.model, "m", "", "measure `MODEL` in place of the built-in one")
	flag.StringVar(&s.index, "index", "", "the index `FILE` of DATA/text, to spare building it")
	if flag.Parse(); flag.NArg() == 0 {
		log.Fatal("usage: figures [-m MODEL] [-index FILE] DATA [SECTION...]")
	}
	s.data = flag.Arg(0)
	if err := s.run(flag.Args()[1:]); err != nil {
		log.Fatal("figures: ", err)
	}
}

func (s *session) run(wanted []string) (err error) {
	var names []string
	for _, section := range sections {
		names = append(names, section.name)
	}
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown section %q: put flags first, and choose among %s", name, strings.Join(names, ", "))
		}
	}
	if s.scratch, err = os.MkdirTemp("", "hence-figures"); err != nil {
		return err
	}
	defer os.RemoveAll(s.scratch)
	s.command("go", "build", "-o", s.scratch, module)
	for _, section := range sections {
		if s.err == nil && (len(wanted) == 0 || slices.Contains(wanted, section.name)) {
			s.spent = 0
			fmt.Fprintf(s.out, "## %s (docs/%s)\n\n", section.name, section.page)
			section.print(s)
			log.Printf("%s: %.0f CPU seconds", section.name, s.spent.Seconds())
		}
	}
	return s.err
}

func (s *session) command(program string, arguments ...string) []byte {
	if s.err != nil {
		return nil
	}
	var messages bytes.Buffer
	command := exec.Command(program, arguments...)
	command.Stderr = &messages
	output, err := command.Output()
	if err != nil {
		s.err = fmt.Errorf("%s: %w\n%s", command, err, &messages)
		return nil
	}
	s.spent += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return output
}

func (s *session) hence(arguments ...string) []byte {
	return s.command(filepath.Join(s.scratch, "hence"), arguments...)
}

// read runs hence with --json, and decodes its output.
func read[T any](s *session, arguments ...string) (value T) {
	output := s.hence(append(arguments, "--json")...)
	s.err = cmp.Or(s.err, json.Unmarshal(output, &value))
	return value
}

func (s *session) corpus(path string) string { return filepath.Join(s.data, path) }

func (s *session) print(t table.Table) {
	if s.err == nil {
		s.err = table.Write(s.out, table.Markdown, t)
		fmt.Fprintln(s.out)
	}
}

func percent(share float64) string { return fmt.Sprintf("%.1f", 100*share) }
