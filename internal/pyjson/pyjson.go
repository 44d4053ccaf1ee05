// Package pyjson turns JSON as Python writes it into standard JSON, and puts a decoder's errors plainly.
package pyjson

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Standard replaces NaN and the infinities with null, and each lone surrogate with
// U+FFFD, so that a string keeps the length that it has in Python. It may return b itself.
func Standard(b []byte) []byte {
	holds := func(sign string) bool { return bytes.Contains(b, []byte(sign)) }
	if !slices.ContainsFunc([]string{"NaN", "Infinity", `\ud`, `\uD`}, holds) {
		return b
	}
	standard, inString := make([]byte, 0, len(b)), false
	for len(b) > 0 {
		replacement, width := b[:1], 1
		switch {
		case b[0] == '"':
			inString = !inString
		case !inString:
			replacement, width = constant(b)
		case b[0] == '\\':
			replacement, width = escape(b)
		}
		standard, b = append(standard, replacement...), b[width:]
	}
	return standard
}

// Cause describes a decoding error without the path of values that led to it, which may be thousands deep.
func Cause(err error) string {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return "it is cut short"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if strings.Contains(err.Error(), "depth") {
		return "it is nested more than 10,000 levels deep"
	}
	return err.Error()
}

// constant returns the standard form of what b starts with outside a string, and its width in b.
func constant(b []byte) (replacement []byte, width int) {
	for _, name := range [...]string{"NaN", "Infinity", "-Infinity"} {
		if bytes.HasPrefix(b, []byte(name)) {
			return []byte("null"), len(name)
		}
	}
	return b[:1], 1
}

const unitWidth = len(`\ufffd`)

// escape is constant for a backslash in a string.
func escape(b []byte) (replacement []byte, width int) {
	first := escaped(b)
	switch {
	case !utf16.IsSurrogate(first):
		width = min(2, len(b))
	case utf16.DecodeRune(first, escaped(b[unitWidth:])) == '\uFFFD':
		return []byte(`\ufffd`), unitWidth
	default:
		width = 2 * unitWidth
	}
	return b[:width], width
}

// escaped returns the unit of the \uXXXX that b starts with, or 0.
func escaped(b []byte) rune {
	if len(b) < unitWidth || b[0] != '\\' || b[1] != 'u' {
		return 0
	}
	unit, _ := strconv.ParseUint(string(b[2:unitWidth]), 16, 16)
	return rune(unit)
}
