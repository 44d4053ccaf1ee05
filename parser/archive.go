package parser

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/hence/hence/internal/files"
)

// MaxModelSize is the most bytes in a model file, after decompression.
const MaxModelSize = 2 << 30

var errNotAModel = errors.New("not a hence model, or one that is cut short")

// Load reads a model that Save wrote. The file may be gzipped.
func Load(path string) (*Model, error) {
	archive, err := readArchive(path)
	if err != nil {
		return nil, err
	}
	m, err := unpack(archive)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// IsModel reports whether a file is an archive with a model's manifest, whole or not.
func IsModel(path string) bool {
	f, err := files.OpenBinary(path)
	if err != nil {
		return false
	}
	defer f.Close()
	_, err = readSignature(f)
	return err == nil
}

// readSignature reads the start of a zip file whose first member is the manifest.
func readSignature(r io.Reader) ([]byte, error) {
	const zipMagic, headerSize = "PK\x03\x04", 30
	start := make([]byte, headerSize+len(manifestName))
	if _, err := io.ReadFull(r, start); err != nil || string(start[:len(zipMagic)]) != zipMagic || string(start[headerSize:]) != manifestName {
		return nil, errNotAModel
	}
	return start, nil
}

func readArchive(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	f, err := files.OpenBinary(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	start, err := readSignature(f)
	var archive bytes.Buffer
	if err == nil && info.Size() <= MaxModelSize {
		archive.Grow(int(info.Size()) + bytes.MinRead)
		archive.Write(start)
		_, err = archive.ReadFrom(io.LimitReader(f, MaxModelSize))
	}
	if err == nil && max(info.Size(), int64(archive.Len())) > MaxModelSize {
		err = fmt.Errorf("larger than the limit of %d GB for a model", MaxModelSize>>30)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return archive.Bytes(), nil
}

func unpack(archive []byte) (*Model, error) {
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, errNotAModel
	}
	members := map[string][]byte{}
	for _, member := range reader.File {
		if member.Method != zip.Store {
			return nil, fmt.Errorf("part %q is compressed: store the parts as they are (zip -0)", member.Name)
		}
		offset, err := member.DataOffset()
		if err != nil || offset < 0 || offset > int64(len(archive)) || member.CompressedSize64 > uint64(int64(len(archive))-offset) {
			return nil, fmt.Errorf("part %q is damaged", member.Name)
		}
		members[member.Name] = archive[offset:][:member.CompressedSize64]
		if member.Name == manifestName && crc32.ChecksumIEEE(members[manifestName]) != member.CRC32 {
			return nil, fmt.Errorf("%s is damaged: it does not match its checksum", manifestName)
		}
	}
	if err := verify(members); err != nil {
		return nil, err
	}
	return open(members)
}

// Save writes the model as one zip archive, whole or not at all.
func (m *Model) Save(path string) error { return files.Write(path, m.Write) }

// Write writes what Save does to a stream.
func (m *Model) Write(w io.Writer) error {
	names := []string{manifestName}
	for _, part := range m.manifest.Parts {
		names = append(names, part.Name)
	}
	archive := zip.NewWriter(w)
	for _, name := range names {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err != nil {
			return err
		}
		if _, err := member.Write(m.files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
