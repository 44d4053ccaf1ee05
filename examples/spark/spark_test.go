// Package spark_test checks the Spark example against one process.
package spark_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hence/hence/internal/app/cli"
	"github.com/hence/hence/internal/testenv"
)

// TestMain lets Spark run the test binary as hence, which saves building that.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "parse" {
		cli.Main()
	}
	os.Exit(m.Run())
}

func TestSameRelationsAsOneProcess(t *testing.T) {
	submit, folder := testenv.Program(t, "spark-submit"), t.TempDir()
	hence, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	var records []byte
	for i := range 40 {
		records = fmt.Appendf(records, `{"id":"é%d","text":"We left the café after %d hours because it rained.\n\nBut “nobody” else did 😀."}`+"\r\n\n", i, i)
	}
	input, output := filepath.Join(folder, "in.jsonl"), filepath.Join(folder, "out")
	if err := os.WriteFile(input, records, 0o600); err != nil {
		t.Fatal(err)
	}
	want, err := exec.Command(hence, "parse", input, "--senses", "level2").Output()
	if err != nil || len(want) == 0 {
		t.Fatalf("one process gave %q, %v", want, err)
	}

	job := exec.Command(submit, "--master", "local[2]", "--conf", "spark.ui.enabled=false", "--driver-java-options", "-XX:TieredStopAtLevel=1",
		"parse.py", "--hence", hence, "--partitions", "3", input, output, "--senses", "level2")
	job.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_DIRS="+folder)
	if log, err := job.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	parts, _ := filepath.Glob(filepath.Join(output, "part-*"))
	var got []byte
	for _, part := range parts {
		content, err := os.ReadFile(part)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, content...)
	}
	if len(parts) < 3 || !bytes.Equal(got, want) {
		t.Errorf("%d partitions gave\n%s\nbut one process\n%s", len(parts), got, want)
	}
}
