package experiment

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/lexical"
)

// MaxConfigurations is the most that a file may list.
const MaxConfigurations = 10_000

// ReadConfigurations reads a file with one configuration a line: a name, a
// colon, and changes that spaces or commas separate. A change is a feature group
// as parser.TrainOptions has it, cutoff=N, classes=N, clusters=FILE, off=STEP or
// gold=STEP. FILE is relative to this file, and # starts a comment.
func ReadConfigurations(path string) ([]Configuration, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := configurationReader{filepath.Dir(path), map[string]*lexical.Clusters{}, map[string]bool{unchanged: true}}
	var configurations []Configuration
	for line, err := range files.Lines(file, path) {
		if err != nil {
			return nil, err
		}
		text, _, _ := strings.Cut(string(line.Bytes), "#")
		if strings.TrimSpace(text) == "" {
			continue
		}
		c, err := r.read(text)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line.Number, err)
		}
		if c.origin = fmt.Sprintf("%s:%d: ", path, line.Number); len(configurations) == MaxConfigurations {
			return nil, fmt.Errorf("%smore than %d configurations: split the file", c.origin, MaxConfigurations)
		}
		configurations = append(configurations, c)
	}
	if len(configurations) == 0 {
		return nil, fmt.Errorf("%s lists no configuration: %s", path, lineForm)
	}
	return configurations, nil
}

const lineForm = `write NAME: CHANGES, such as "no vectors: -vectors"`

type configurationReader struct {
	folder   string
	clusters map[string]*lexical.Clusters // by path, so that configurations share their features
	names    map[string]bool
}

func (r *configurationReader) read(line string) (Configuration, error) {
	name, rest, _ := strings.Cut(line, ":")
	c := Configuration{Name: strings.TrimSpace(name)}
	changes := strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	key := fileName(c.Name)
	switch {
	case key == "" || len(changes) == 0:
		return c, fmt.Errorf("%.60q lacks a name or a change: %s", line, lineForm)
	case r.names[key]:
		return c, fmt.Errorf("the name %.60q is taken: give it other letters or digits", c.Name)
	}
	r.names[key] = true
	for _, change := range changes {
		if err := r.apply(&c, change); err != nil {
			return c, fmt.Errorf("%.60q: %w", change, err)
		}
	}
	return c, c.checkSteps()
}

func (r *configurationReader) apply(c *Configuration, change string) error {
	setting, value, isSetting := strings.Cut(change, "=")
	number, notNumber := strconv.Atoi(value)
	switch setting = strings.ToLower(setting); {
	case !isSetting:
		c.Features = append(c.Features, setting)
	case setting == "" || value == "":
		return errors.New("write SETTING=VALUE, without spaces")
	case setting == "off":
		c.Off = append(c.Off, Step(strings.ToLower(value)))
	case setting == "gold":
		c.Gold = append(c.Gold, Step(strings.ToLower(value)))
	case setting == "cutoff" && notNumber == nil && number >= 0:
		c.Cutoff = &number
	case setting == "classes" && notNumber == nil && number > 0:
		c.Classes = number
	case setting == "cutoff" || setting == "classes":
		return errors.New("use a whole number, from 0 for cutoff and from 1 for classes")
	case setting == "clusters":
		return r.readClusters(c, value)
	default:
		return errors.New("unknown setting: use cutoff, classes, clusters, off or gold")
	}
	return nil
}

func (r *configurationReader) readClusters(c *Configuration, path string) error {
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.folder, path)
	}
	if r.clusters[path] == nil {
		clusters, err := lexical.ReadClusters(path)
		if err != nil {
			return err
		}
		r.clusters[path] = &clusters
	}
	c.Clusters = r.clusters[path]
	return nil
}

// offSteps are those that can be switched off.
var offSteps = slices.Concat(pipeline.AllStages, []Step{Postprocessor, Thresholds})

func (c *Configuration) checkSteps() error {
	for _, step := range c.Off {
		if !slices.Contains(offSteps, step) {
			return fmt.Errorf("cannot switch %.60q off: use one of %v", step, offSteps)
		}
	}
	for _, step := range c.Gold {
		switch {
		case !slices.Contains(goldSteps, step):
			return fmt.Errorf("gold cannot replace %.60q: use one of %v", step, goldSteps)
		case slices.Contains(c.Off, step):
			return fmt.Errorf("%s is both off and gold: keep one", step)
		}
	}
	return nil
}
