package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
)

var members = []member{{"hence", 0o755, []byte("program")}, {"docs/a.md", 0o644, []byte("manual")}}

func TestTarKeepsTheProgramExecutable(t *testing.T) {
	var b bytes.Buffer
	if err := writeTar(&b, "root", members); err != nil {
		t.Fatal(err)
	}
	inflated, err := gzip.NewReader(&b)
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(inflated)
	for _, m := range members {
		header, err := archive.Next()
		if err != nil {
			t.Fatal(err)
		}
		if content, _ := io.ReadAll(archive); header.Name != "root/"+m.name || header.FileInfo().Mode() != m.mode || !bytes.Equal(content, m.content) {
			t.Errorf("%+v holds %q", header, content)
		}
	}
}

func TestZip(t *testing.T) {
	var b bytes.Buffer
	if err := writeZip(&b, "root", members); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(b.Bytes()), int64(b.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range members {
		if content, err := fs.ReadFile(archive, "root/"+m.name); !bytes.Equal(content, m.content) {
			t.Errorf("%s holds %q, %v", m.name, content, err)
		}
	}
}
