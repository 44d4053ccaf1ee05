package server

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/parser"
)

// query is what a request says about its body, and asks for.
type query struct {
	format formats.Input
	output formats.Output
	isJSON bool
	isForm bool // or text from curl, which gives it a form's content type
	isText bool // by its content type, which leaves open whether it is marked up
	lines  data.Lines
	fields text.Fields
	id     string
	parser *parser.Parser

	warnings []string // from reading the body
}

// readQuery takes parameters named like the flags of the parse command.
func readQuery(r *http.Request, model *parser.Model) (*query, error) {
	q, options := &query{format: formats.Auto, output: formats.JSON}, parser.Options{Threads: 1}
	if encoding := r.Header.Get("Content-Encoding"); !slices.Contains([]string{"", "identity", "gzip"}, strings.ToLower(encoding)) {
		return nil, refuse(http.StatusUnsupportedMediaType, "Content-Encoding %.40q: use gzip or none", encoding)
	}
	switch mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case mediaType == "text/plain":
		q.format, q.isText = formats.Text, true
	case mediaType == "text/html":
		q.format = formats.HTML
	case mediaType == "text/markdown":
		q.format = formats.Markdown
	case strings.HasPrefix(mediaType, "multipart/"):
		return nil, errForm
	default:
		q.isJSON = strings.Contains(mediaType, "json")
		q.isForm = mediaType == "application/x-www-form-urlencoded"
	}
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := strings.Join(values[name], ",")
		if err := q.set(&options, strings.ReplaceAll(name, "_", "-"), value); err != nil {
			return nil, fmt.Errorf("parameter %.40q: %w", name+"="+value, err)
		}
	}
	q.parser, err = model.NewParser(options)
	return q, err
}

func (q *query) set(options *parser.Options, name, value string) (err error) {
	switch name {
	case "id":
		q.id = strings.ToValidUTF8(value, "\uFFFD")
	case "id-field":
		q.fields.ID = value
	case "text-field":
		q.fields.Text = value
	case "from":
		q.format, q.isText = formats.Input(strings.ToLower(value)), false
		if !slices.Contains(formats.Inputs(), q.format) {
			err = fmt.Errorf("use one of %v", formats.Inputs())
		}
	case "lines":
		q.lines, err = data.ParseLines(value)
	case "format":
		q.output, err = outputNamed(strings.ToLower(value))
	case "senses":
		options.Senses = data.Inventory(value)
	case "conventions":
		options.Conventions = parser.Conventions(value)
	case "probabilities":
		options.Probabilities, err = readSwitch(value)
	case "no-postprocess":
		options.NoPostprocess, err = readSwitch(value)
	case "min-confidence":
		p, bad := strconv.ParseFloat(value, 64)
		options.MinConfidence = &p
		if bad != nil {
			err = errors.New("use a number from 0 to 1")
		}
	case "types":
		for name := range strings.SplitSeq(value, ",") {
			options.Types = append(options.Types, data.Type(name))
		}
	default:
		err = errors.New("unknown: use senses, types, min-confidence, probabilities, conventions, no-postprocess, " +
			"format, from, lines, id, id-field or text-field")
	}
	return err
}

// readSwitch takes a bare name for true.
func readSwitch(value string) (bool, error) {
	on, err := strconv.ParseBool(cmp.Or(value, "true"))
	if err != nil {
		return false, errors.New("use true or false")
	}
	return on, nil
}
