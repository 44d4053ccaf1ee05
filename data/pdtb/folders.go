package pdtb

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// csvStem is the usual name of the one file that holds all of PDTB-2.
const csvStem = "pdtb2.csv"

// Folders finds the annotations (gold/, ann/, pdtb/ or pdtb2.csv) and the texts
// (raw/) in a corpus folder, or in its data/ as the LDC ships it. The path may
// also be that of pdtb2.csv in such a folder.
func Folders(path string) (gold, raw string, ok bool) {
	if IsCSV(path) {
		raw = child(filepath.Dir(path), "raw")
		return path, raw, raw != ""
	}
	for _, root := range []string{path, child(path, "data")} {
		gold, raw = cmp.Or(child(root, "gold", "ann", "pdtb"), csvIn(root)), child(root, "raw")
		if gold != "" && raw != "" {
			return gold, raw, true
		}
	}
	return "", "", false
}

// IsCSV reports whether a path is named pdtb2.csv, gzipped or not.
func IsCSV(path string) bool { return stemOf(filepath.Base(path)) == csvStem }

// isTable reports whether a file that is known to hold annotations is a table of them, whatever its name.
func isTable(path string) bool { return filepath.Ext(stemOf(path)) == ".csv" }

func csvIn(folder string) string {
	entries, _ := os.ReadDir(folder) // what cannot be read is no corpus
	for _, e := range entries {
		if IsCSV(e.Name()) {
			return filepath.Join(folder, e.Name())
		}
	}
	return ""
}

// child returns the first of the named folders that a folder has, in any letter case, or "".
func child(folder string, names ...string) string {
	entries, _ := os.ReadDir(folder) // what cannot be read is no corpus
	for _, name := range names {
		for _, e := range entries {
			if strings.EqualFold(e.Name(), name) && !e.Type().IsRegular() {
				return filepath.Join(folder, e.Name())
			}
		}
	}
	return ""
}

// isHousekeeping reports whether a file is hidden, or the Annotator's own, like adjudication_groups.xml.
func isHousekeeping(name string) bool {
	return strings.HasPrefix(name, ".") || strings.EqualFold(filepath.Ext(name), ".xml")
}

// filesBelow maps the stem of each file in a folder, or of the one file that is named, to its path.
func filesBelow(root string) (map[string]string, error) {
	paths := map[string]string{}
	return paths, addFiles(paths, root, 0)
}

func addFiles(paths map[string]string, path string, depth int) error {
	const deepest = 8 // ends a loop of links
	info, err := os.Stat(path)
	switch stem := stemOf(filepath.Base(path)); {
	case err != nil:
		return err
	case !info.IsDir() && paths[stem] != "":
		return fmt.Errorf("%s and %s name the same document: rename or remove one", paths[stem], path)
	case !info.IsDir():
		paths[stem] = path
		return nil
	case depth > deepest:
		return fmt.Errorf("%s lies more than %d folders deep: move it, or remove the link that leads there", path, deepest)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if isHousekeeping(e.Name()) {
			continue
		}
		if err := addFiles(paths, filepath.Join(path, e.Name()), depth+1); err != nil {
			return err
		}
	}
	return nil
}

func stemOf(name string) string {
	name = strings.ToLower(name)
	for _, extension := range []string{".gz", ".pipe", ".pdtb", ".ann", ".txt"} {
		name = strings.TrimSuffix(name, extension)
	}
	return name
}
