//go:build linux

// Command bench times every command of hence on a small and a large input, then
// the server and the Go API. Run it in the root of the repository:
//
//	go run ./tools/bench [-only PATTERN] DATA
//
// It reads peak memory as Linux reports it. See docs/speed.md.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "run just the cases whose name matches this `PATTERN`")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: bench [-only PATTERN] DATA")
	}
	if err := run(flag.Arg(0), *only); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(corpora, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "hence-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "hence")
	if err := passThrough("go", "build", "-o", program, "."); err != nil {
		return err
	}
	cases, err := prepareCases(corpora, folder, program)
	if err != nil {
		return err
	}
	fmt.Println("| Case | Tokens | CPU s | Wall s | Tokens a CPU second | Peak MB |\n|---|--:|--:|--:|--:|--:|")
	for _, c := range cases {
		if !wanted.MatchString(c.name) {
			continue
		}
		best, err := fastest(program, folder, c.arguments)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %.3f | %.3f | %.0f | %d |\n", c.name, c.tokens, best.cpu.Seconds(), best.wall.Seconds(), float64(c.tokens)/best.cpu.Seconds(), best.megabytes)
	}
	for _, other := range [][]string{
		{"serve, one client", "run", "./tools/load", "-clients", "1", "-for", "5s", program, filepath.Join(corpora, "gdtb", "test", "raw")},
		{"serve, 64 clients", "run", "./tools/load", "-for", "10s", program, filepath.Join(corpora, "gdtb", "test", "raw")},
		{"Go API", "test", "./parser", "-run", "^$", "-bench", ".", "-cpu", "1"},
	} {
		if wanted.MatchString(other[0]) {
			fmt.Printf("\n%s\n", other[0])
			if err := passThrough("go", other[1:]...); err != nil {
				return err
			}
		}
	}
	return nil
}

func passThrough(program string, arguments ...string) error {
	command := exec.Command(program, arguments...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}

type measure struct {
	cpu, wall time.Duration
	megabytes int64
}

// fastest repeats a short run, so that a cold cache or a busy moment does not count.
func fastest(program, folder, arguments string) (best measure, err error) {
	const mostRuns, enough = 5, 2 * time.Second
	for runs, start := 0, time.Now(); runs < mostRuns && time.Since(start) < enough; runs++ {
		m, err := once(program, folder, arguments)
		if err != nil {
			return best, err
		}
		if runs == 0 || m.wall < best.wall {
			best = m
		}
	}
	return best, nil
}

func once(program, folder, arguments string) (measure, error) {
	var notes bytes.Buffer
	command := exec.Command(program, strings.Fields(arguments)...)
	command.Dir, command.Stderr = folder, &notes
	start := time.Now()
	if err := command.Run(); err != nil {
		return measure{}, fmt.Errorf("hence %s: %w: %s", arguments, err, notes.Bytes())
	}
	state := command.ProcessState
	return measure{state.UserTime() + state.SystemTime(), time.Since(start), state.SysUsage().(*syscall.Rusage).Maxrss * 1024 / 1e6}, nil
}
