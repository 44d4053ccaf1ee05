package server

import (
	"errors"
	"slices"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/app/report"
)

// mediaTypes names the formats that an answer may have.
var mediaTypes = map[string]string{
	"json": "application/x-ndjson",
	"csv":  "text/csv; charset=utf-8",
	"tsv":  "text/tab-separated-values; charset=utf-8",
	"html": "text/html; charset=utf-8",
}

func outputNamed(name string) (formats.Output, error) {
	outputs := append(formats.Outputs(), report.Format)
	i := slices.IndexFunc(outputs, func(o formats.Output) bool { return o.Name == name })
	if i < 0 || mediaTypes[name] == "" {
		return formats.Output{}, errors.New("use json, csv, tsv or html")
	}
	return outputs[i], nil
}
