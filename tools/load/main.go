// Command load starts "hence serve" on loopback, keeps it busy with the files of
// a folder, and compares its answers and its speed with those of "hence parse".
//
//	go run ./tools/load [-clients 64] [-for 1m] PROGRAM FOLDER
//
// It stops the server with SIGTERM, so it does not run on Windows.
package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hence/hence/data/text"
	"github.com/hence/hence/token"
)

// rounds is how often the command line parses the folder, so that its start-up hardly counts.
const rounds = 10

// sample is a text with the command line's answer.
type sample struct {
	id, text string
	tokens   int64
	answer   []byte
}

func main() {
	log.SetFlags(0)
	clients, length := flag.Int("clients", 64, "concurrent clients"), flag.Duration("for", time.Minute, "how long they send")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: load [flags] PROGRAM FOLDER")
	}
	if err := run(flag.Arg(0), flag.Arg(1), *clients, *length); err != nil {
		log.Fatal("load: ", err)
	}
}

func run(program, folder string, clients int, length time.Duration) error {
	samples, err := readSamples(program, folder)
	if err != nil {
		return err
	}
	alone, err := timeCommand(program, samples)
	if err != nil {
		return err
	}
	server := exec.Command(program, "serve", "--addr", "127.0.0.1:0")
	notes, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return err
	}
	line, _ := bufio.NewReader(notes).ReadString('\n') // without an address, the first request fails
	_, address, _ := strings.Cut(strings.TrimSpace(line), "listening on ")
	requests, tokens, err := send(address, samples, clients, length)
	memory := peakMemory(server.Process.Pid)
	if err := errors.Join(err, server.Process.Signal(syscall.SIGTERM), server.Wait()); err != nil {
		return err
	}
	served := speed(tokens, server.ProcessState)
	fmt.Printf("%d clients for %v: %d requests, all answered as by the command line\n", clients, length, requests)
	fmt.Printf("tokens a CPU second: parse %.0f, serve %.0f (%.0f%%)\npeak memory: %s\n", alone, served, 100*served/alone, memory)
	return nil
}

func speed(tokens int64, process *os.ProcessState) float64 {
	return float64(tokens) / (process.UserTime() + process.SystemTime()).Seconds()
}

// peakMemory asks Linux.
func peakMemory(pid int) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	for line := range strings.Lines(string(status)) {
		if peak, ok := strings.CutPrefix(line, "VmHWM:"); ok {
			return strings.TrimSpace(peak)
		}
	}
	return "unknown"
}

func readSamples(program, folder string) (samples []sample, err error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*")) // finding none is reported below
	for _, path := range paths {
		doc, err := text.ReadFile(path)
		if err != nil {
			return nil, err
		}
		answer, err := exec.Command(program, "parse", "--from", "text", path).Output()
		if err != nil {
			return nil, fmt.Errorf("parsing %s: %w", path, err)
		}
		tokens, _ := token.Split(doc.Text)
		samples = append(samples, sample{doc.ID, doc.Text, int64(len(tokens)), answer})
	}
	if len(samples) == 0 {
		return nil, fmt.Errorf("%s holds no text file", folder)
	}
	return samples, nil
}

func timeCommand(program string, samples []sample) (float64, error) {
	var records bytes.Buffer
	var tokens int64
	for range rounds {
		for _, s := range samples {
			if err := json.NewEncoder(&records).Encode(map[string]string{"text": s.text}); err != nil {
				return 0, err
			}
			tokens += s.tokens
		}
	}
	command := exec.Command(program, "parse")
	command.Stdin = &records
	if err := command.Run(); err != nil {
		return 0, err
	}
	return speed(tokens, command.ProcessState), nil
}

func send(address string, samples []sample, clients int, length time.Duration) (requests, tokens int64, err error) {
	client, end := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}, time.Now().Add(length)
	var sent, parsed atomic.Int64
	group, ctx := errgroup.WithContext(context.Background())
	for range clients {
		group.Go(func() error {
			for ctx.Err() == nil && time.Now().Before(end) {
				s := &samples[sent.Add(1)%int64(len(samples))]
				if err := check(client, address, s); err != nil {
					return err
				}
				parsed.Add(s.tokens)
			}
			return nil
		})
	}
	err = group.Wait()
	return sent.Load(), parsed.Load(), err
}

func check(client *http.Client, address string, s *sample) error {
	response, err := client.Post(address+"/parse?id="+url.QueryEscape(s.id), "text/plain", strings.NewReader(s.text))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && !bytes.Equal(answer, s.answer) {
		return fmt.Errorf("%s got another answer: %s %.100s", s.id, response.Status, answer)
	}
	return err
}
