package cli

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/hence/hence/internal/testenv"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"hence": Main}) }

// TestScripts runs testdata/script, with the repository at $ROOT and a tiny encoder at $TINY.
func TestScripts(t *testing.T) { runScripts(t, "script", "") }

// TestCorpusScripts runs testdata/corpus, with the corpora at $SHARED.
func TestCorpusScripts(t *testing.T) { runScripts(t, "corpus", testenv.Shared(t)) }

func runScripts(t *testing.T, folder, shared string) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", testenv.Root())
			env.Setenv("SHARED", shared)
			env.Setenv("TINY", testenv.TinyEncoder(t, "roberta"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": checkStatus},
	})
}

// checkStatus is "status N COMMAND...": the command must exit with status N.
func checkStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit := new(exec.ExitError); errors.As(ts.Exec(args[1], args[2:]...), &exit) {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
