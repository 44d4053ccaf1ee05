package parser

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/mapped"
)

// MaxModelSize is the most bytes in a model file, after decompression.
const MaxModelSize = 2 << 30

var errNotAModel = errors.New("not a hence model, or one that is cut short")

var errTooLarge = fmt.Errorf("larger than the limit of %d GB for a model", MaxModelSize>>30)

// Load opens a model that Save wrote. The file is mapped into memory, so it must
// not be overwritten in place while the model is in use; Save never does that.
// A gzipped file or a pipe is read instead.
func Load(path string) (*Model, error) {
	var m *Model
	var members map[string][]byte
	load := func(archive []byte) (err error) {
		if m, members, err = unpack(archive); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	}
	if !isPlainArchive(path) {
		archive, err := readArchive(path)
		if err == nil {
			err = load(archive)
		}
		return m, err
	}
	file, err := mapped.Open(path, load, func() bool { return verify(m.manifest.Parts, members) == nil })
	if err != nil {
		return nil, err
	}
	m.file = file
	return m, nil
}

func isPlainArchive(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	_, err = readSignature(f)
	return err == nil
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

// headerSize is the size of a zip member's header, before its name.
const headerSize = 30

// readSignature reads the start of a zip file whose first member is the manifest.
func readSignature(r io.Reader) ([]byte, error) {
	start := make([]byte, headerSize+len(manifestName))
	_, err := io.ReadFull(r, start)
	if err != nil || !bytes.HasPrefix(start, []byte("PK\x03\x04")) || string(start[headerSize:]) != manifestName {
		return nil, errNotAModel
	}
	return start, nil
}

func readArchive(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	if info.Mode().IsRegular() {
		// Measuring first refuses a huge model without holding it.
		size, err := copyArchive(io.Discard, path)
		if err != nil {
			return nil, err
		}
		archive.Grow(int(size) + bytes.MinRead)
	}
	_, err = copyArchive(&archive, path)
	return archive.Bytes(), err
}

func copyArchive(w io.Writer, path string) (size int64, err error) {
	f, err := files.OpenBinary(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	start, err := readSignature(f)
	if err == nil {
		size, err = io.Copy(w, io.MultiReader(bytes.NewReader(start), io.LimitReader(f, MaxModelSize)))
	}
	if err == nil && size > MaxModelSize {
		err = errTooLarge
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return size, nil
}

// unpack checks an archive and opens it in place. It also returns the members.
func unpack(archive []byte) (*Model, map[string][]byte, error) {
	members, err := membersOf(archive)
	if err != nil {
		return nil, nil, err
	}
	manifest, err := readManifest(members[manifestName])
	if err != nil {
		return nil, nil, err
	}
	if err := verify(manifest.Parts, members); err != nil {
		return nil, nil, err
	}
	m, err := open(members)
	return m, members, err
}

func membersOf(archive []byte) (map[string][]byte, error) {
	size := int64(len(archive))
	if size > MaxModelSize {
		return nil, errTooLarge
	}
	reader, err := zip.NewReader(bytes.NewReader(archive), size)
	if err != nil {
		return nil, errNotAModel
	}
	members := map[string][]byte{}
	for _, member := range reader.File {
		if member.Method != zip.Store {
			return nil, fmt.Errorf("part %q is compressed: store the parts as they are (zip -0)", member.Name)
		}
		offset, err := member.DataOffset()
		if err != nil || offset < 0 || offset > size || member.CompressedSize64 > uint64(size-offset) {
			return nil, fmt.Errorf("part %q is damaged", member.Name)
		}
		members[member.Name] = archive[offset:][:member.CompressedSize64]
		if member.Name == manifestName && crc32.ChecksumIEEE(members[manifestName]) != member.CRC32 {
			return nil, fmt.Errorf("%s is damaged: it does not match its checksum", manifestName)
		}
	}
	return members, nil
}

// Save writes the model as one zip archive in today's format, whole or not at all.
func (m *Model) Save(path string) error { return files.Write(path, m.Write) }

// Write writes what Save does to a stream.
func (m *Model) Write(w io.Writer) error {
	return m.file.Use(func() error {
		members, err := pack(m.manifest, m.parts)
		if err != nil {
			return err
		}
		return writeArchive(w, members)
	})
}

// writeArchive writes the manifest first, and starts each member on a cache line.
func writeArchive(w io.Writer, members map[string][]byte) error {
	names := slices.Sorted(maps.Keys(members))
	names = slices.DeleteFunc(names, func(name string) bool { return name == manifestName })
	archive, offset := zip.NewWriter(w), 0
	for _, name := range slices.Insert(names, 0, manifestName) {
		content := members[name]
		offset += headerSize + len(name)
		header := &zip.FileHeader{
			Name:               name,
			Method:             zip.Store,
			ReaderVersion:      10,
			Extra:              aligningField(offset),
			CRC32:              crc32.ChecksumIEEE(content),
			CompressedSize64:   uint64(len(content)),
			UncompressedSize64: uint64(len(content)),
		}
		member, err := archive.CreateRaw(header)
		if err != nil {
			return err
		}
		if _, err := member.Write(content); err != nil {
			return err
		}
		offset += len(header.Extra) + len(content)
	}
	return archive.Close()
}

const alignment = 64

// aligningField returns an extra field that ends at a multiple of alignment if it begins at offset.
func aligningField(offset int) []byte {
	const id, prefix = 0xd935, 4 // readers skip a field that they do not know
	field := make([]byte, prefix+(alignment-(offset+prefix)%alignment)%alignment)
	binary.LittleEndian.PutUint16(field, id)
	binary.LittleEndian.PutUint16(field[2:], uint16(len(field)-prefix))
	return field
}
