package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEncodings(t *testing.T) {
	ascii := strings.Repeat("a", 2000)
	for name, saved := range map[string]string{
		"UTF-8":        ascii + "é“",
		"BOM":          "\uFEFF" + ascii + "é“",
		"Windows-1252": ascii + "\xe9\x93",
		"UTF-16":       "\xfe\xff" + strings.Repeat("\x00a", 2000) + "\x00\xe9\x20\x1c",
	} {
		if got, err := ReadAll(Text(strings.NewReader(saved))); err != nil || got != ascii+"é“" {
			t.Errorf("%s: got %q, %v", name, strings.TrimLeft(got, "a"), err)
		}
	}
}

func TestBadByteDamagesItselfAlone(t *testing.T) {
	for saved, want := range map[string]string{
		"It’s a caf\xe9, na\xefve.":               "It’s a caf\uFFFD, na\uFFFDve.",
		"λόγος \xff":                              "λόγος \uFFFD",
		"\x93CAF\xc9\x94 or caf\xe9\x85\x94 \x97": "“CAFÉ” or café…” —", // Windows-1252 that is partly valid UTF-8
		"\x93CAF\xc9\x94":                         "“CAFÉ”",
	} {
		if got := Decode([]byte(saved)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLinesGoOnAfterOneTooLong(t *testing.T) {
	parts := []io.Reader{strings.NewReader("a\n")}
	megabyte := strings.Repeat("x", 1<<20)
	for range MaxText>>20 + 1 {
		parts = append(parts, strings.NewReader(megabyte))
	}
	var got []string
	for line, err := range Lines(io.MultiReader(append(parts, strings.NewReader("\r\nb\nc"))...), "f") {
		got = append(got, fmt.Sprintf("%d %.9s %t", line.Number, line.Bytes, errors.Is(err, ErrTooLarge)))
	}
	if want := []string{"1 a false", "2  true", "3 b false", "4 c false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLineEnds(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
		var got []string
		for line, err := range Lines(iotest.OneByteReader(strings.NewReader("a"+end+end+"\xe9"+end+"c"+end)), "f") {
			if err != nil || line.Number != len(got)+1 {
				t.Fatal(line, err)
			}
			got = append(got, string(line.Bytes))
		}
		if !slices.Equal(got, []string{"a", "", "é", "c"}) {
			t.Errorf("%q: got %q", end, got)
		}
	}
}

func TestWriteIsWholeOrNothing(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	errFailed := errors.New("failed")
	for _, c := range []struct {
		end  func() error
		want string
	}{
		{func() error { return errFailed }, "old"},
		{func() error { abandon(func() {}); return nil }, "old"},
		{func() error { return nil }, "new"},
	} {
		err := Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, c.end())
		})
		got, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(folder); string(got) != c.want || (err == nil) != (c.want == "new") || len(entries) != 1 {
			t.Errorf("got %q, %v and %d files, want %q", got, err, len(entries), c.want)
		}
	}
}
