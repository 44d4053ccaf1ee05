//go:build unix

package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startParsing feeds a command so many records, and returns once its hidden output has appeared.
func startParsing(t *testing.T, script, output string, records int) (*exec.Cmd, io.WriteCloser) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-c", script)
	command.Dir = t.TempDir()
	stdin, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(stdin, strings.Repeat(`{"text": "We left because it rained."}`+"\n", records))
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if found, _ := filepath.Glob(filepath.Join(command.Dir, output)); len(found) > 0 {
			return command, stdin
		}
	}
	t.Fatalf("%s did not appear", output)
	return nil, nil
}

func TestInterruptLeavesNothing(t *testing.T) {
	for range 5 {
		command, stdin := startParsing(t, "exec hence parse --format pipe -o corpus", ".hence-*/raw/00/stdin:200", 1000)
		if err := command.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		_ = stdin.Close()  // as the rest of a pipeline ends too
		_ = command.Wait() // the status is checked below
		if left, _ := os.ReadDir(command.Dir); len(left) > 0 || command.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) {
			t.Fatalf("%v, leaving %v", command.ProcessState, left)
		}
	}
}

func TestIgnoredSignalStaysIgnored(t *testing.T) {
	command, stdin := startParsing(t, "trap '' HUP; exec hence parse -o out.json", ".hence-*", 1)
	if err := command.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	_ = stdin.Close() // a failure shows in Wait
	err := command.Wait()
	if written, _ := os.ReadFile(filepath.Join(command.Dir, "out.json")); err != nil || len(written) == 0 {
		t.Errorf("wrote %q, %v", written, err)
	}
}
