package parser

import (
	"bytes"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/parser/builtin"
)

func TestBuiltinPartsMatchTheManifest(t *testing.T) {
	model, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	if err := verify(model.manifest.Parts, builtin.Files()); err != nil {
		t.Error(err)
	}
	size := 0
	for _, part := range builtin.Files() {
		size += len(part)
	}
	if size > 30e6 {
		t.Errorf("the built-in model has %d bytes", size)
	}
}

func TestDamageIsRefusedByName(t *testing.T) {
	model, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	var archive bytes.Buffer
	if err := model.Write(&archive); err != nil {
		t.Fatal(err)
	}
	if _, _, err := unpack(archive.Bytes()); err != nil {
		t.Fatal(err)
	}
	flipped := func(member []byte) []byte {
		damaged := bytes.Clone(archive.Bytes())
		damaged[bytes.Index(damaged, member)+len(member)/2] ^= 1
		return damaged
	}
	for want, damaged := range map[string][]byte{
		"cut short":                 archive.Bytes()[:archive.Len()/2],
		"part sites.bin is damaged": flipped(builtin.Files()["sites.bin"]),
		"manifest.json is damaged":  flipped(builtin.Files()[manifestName]),
	} {
		if _, _, err := unpack(damaged); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, change := range map[string]map[string][]byte{
		"the model has format 3":              {manifestName: []byte(`{"format": 3, "parts": "new"}`)},
		`sites.bin: unknown feature group "s`: {"sites.bin": bytes.Replace(builtin.Files()["sites.bin"], []byte("signals"), []byte("symbols"), 1)},
	} {
		files := builtin.Files()
		maps.Copy(files, change)
		if _, err := open(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzStagePart overwrites some bytes of a part, as if its checksum had been mended.
func FuzzStagePart(f *testing.F) {
	for stage := range pipeline.AllStages {
		f.Add(uint8(stage), uint32(8), []byte{0xff, 0xff, 0xff, 0x7f})
	}
	f.Fuzz(func(t *testing.T, stage uint8, at uint32, patch []byte) {
		files := builtin.Files()
		name := fileOf(string(pipeline.AllStages[int(stage)%len(pipeline.AllStages)]))
		files[name] = bytes.Clone(files[name])
		copy(files[name][int(at)%len(files[name]):], patch)
		model, err := open(files)
		if err != nil {
			return
		}
		_, err = model.Parse("We left because it rained. It was cold, and we ran to keep warm.")
		if _, mismatch := errors.AsType[*linear.DenseError](err); err != nil && !mismatch {
			t.Error(err)
		}
	})
}

func FuzzUnpack(f *testing.F) {
	var archive bytes.Buffer
	if err := writeArchive(&archive, map[string][]byte{manifestName: builtin.Files()[manifestName]}); err != nil {
		f.Fatal(err)
	}
	f.Add(archive.Bytes())
	f.Fuzz(func(t *testing.T, archive []byte) {
		if _, _, err := unpack(archive); err == nil {
			t.Error("an archive without parts was taken for a model")
		}
	})
}

func TestPartsOfOtherVersionsAndKinds(t *testing.T) {
	const kind = "test"
	appending := func(suffix string) migration {
		return func(part []byte) ([]byte, error) { return []byte(string(part) + suffix), nil }
	}
	kinds[kind] = []migration{appending("2"), appending("3")}
	defer delete(kinds, kind)
	files := map[string][]byte{"a.bin": []byte("part")}
	for version, want := range map[int]string{1: "part23", 2: "part3", 3: "part"} {
		got, err := partsOf([]Part{{Name: "a.bin", Kind: kind, Version: version}}, files)
		if err != nil || string(got[kind]) != want {
			t.Errorf("version %d gives %q, %v", version, got[kind], err)
		}
	}
	for _, newer := range []Part{{Name: "a.bin", Kind: kind, Version: 4}, {Name: "a.bin", Kind: "other", Version: 1}} {
		if _, err := partsOf([]Part{newer}, files); err == nil || !strings.HasSuffix(err.Error(), "upgrade hence") {
			t.Errorf("%+v gives %v", newer, err)
		}
	}
}

func TestStageWithoutItsDenseFeaturesFails(t *testing.T) {
	whole, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	content := maps.Clone(whole.parts)
	delete(content, votesKind)
	model, err := assemble(whole.Manifest(), content)
	if err != nil {
		t.Fatal(err)
	}
	_, err = model.Parse("The ferry left at dawn. Fishing boats crowded the quay. We ran to keep warm.")
	if _, mismatch := errors.AsType[*linear.DenseError](err); !mismatch || !strings.Contains(err.Error(), "stage implicit") {
		t.Errorf("got %v", err)
	}
}
