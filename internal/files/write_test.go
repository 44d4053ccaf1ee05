//go:build unix

package files

import (
	"cmp"
	"os"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := cmp.Or(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestWriteKeepsModeAndOwner(t *testing.T) {
	t.Chdir(t.TempDir())
	owner := cmp.Or(os.Getuid(), 4321) // root may give a file away
	must(t, os.WriteFile("out", nil, 0o600), os.Chmod("out", 0o667), os.Chown("out", owner, -1))
	must(t, WriteBytes("out", []byte("new")))
	info, err := os.Stat("out")
	must(t, err)
	if uid := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != 0o667 || uid != owner {
		t.Errorf("mode %v and owner %d", info.Mode(), uid)
	}
}

func TestWriteRefusesReadOnlyFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o444))
	if err := WriteBytes("out", []byte("new")); err == nil {
		t.Error("no error")
	}
	wantContent(t, "out", "old")
}

func TestWriteGoesThroughLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("in", 0o777), os.Symlink("../target", "in/dangling"), os.Symlink("loop", "loop"))
	must(t, WriteBytes("in/dangling", []byte("first")))
	wantContent(t, "target", "first")
	must(t, os.Link("target", "hard"), WriteBytes("hard", []byte("next")))
	wantContent(t, "in/dangling", "next")
	if err := WriteBytes("loop", nil); err == nil {
		t.Error("a loop of links was replaced")
	}
	must(t, os.Symlink("folder", "to-folder"))
	must(t, WriteFolder("to-folder", func(folder string) error { return WriteDocument(folder, "a", []byte("text")) }))
	wantContent(t, "folder/a", "text")
}
