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
func TestScripts(t *testing.T) { runScripts(t, "script", "TINY", testenv.TinyEncoder(t, "roberta")) }

// TestCorpusScripts runs testdata/corpus, with the corpora at $SHARED.
func TestCorpusScripts(t *testing.T) { runScripts(t, "corpus", "SHARED", testenv.Shared(t)) }

// TestAccurateScripts runs testdata/accurate, with the accurate model's encoder at $ROBERTA.
func TestAccurateScripts(t *testing.T) {
	runScripts(t, "accurate", "ROBERTA", testenv.Encoder(t, "FacebookAI/roberta-base"))
}

func runScripts(t *testing.T, folder, variable, value string) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", testenv.Root())
			env.Setenv(variable, value)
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
