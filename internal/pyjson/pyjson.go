// Package pyjson turns JSON as Python writes it into standard JSON, and puts a decoder's errors plainly.
package pyjson

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/transform"
)

// NewReader replaces NaN and the infinities with null, and each lone surrogate
// with U+FFFD, so that a string keeps the length that it has in Python.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, new(standardizer)) }

// Standard is NewReader for a whole value. It returns b itself if there is nothing to replace.
func Standard(b []byte) []byte {
	for _, sign := range [...]string{"NaN", "Infinity", `\ud`, `\uD`} {
		if bytes.Contains(b, []byte(sign)) {
			standard, _, _ := transform.Bytes(new(standardizer), b) // it accepts every byte
			return standard
		}
	}
	return b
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

type standardizer struct{ inString bool }

func (s *standardizer) Reset() { s.inString = false }

func (s *standardizer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	const escapedPair = len(`\ud83d\ude00`) // the longest that is looked at
	for read < len(src) {
		if len(dst)-written < escapedPair {
			return written, read, transform.ErrShortDst
		}
		c, rest := src[read], src[read:]
		if c == '"' {
			s.inString = !s.inString
		}
		if s.inString && c != '\\' || !s.inString && c != 'N' && c != 'I' && c != '-' {
			dst[written] = c
			written, read = written+1, read+1
			continue
		}
		if len(rest) < escapedPair && !atEOF && !bytes.Contains(rest, []byte("\n")) {
			return written, read, transform.ErrShortSrc
		}
		replacement, width := s.replace(rest)
		written, read = written+copy(dst[written:], replacement), read+width
	}
	return written, read, nil
}

// replace returns the standard form of the escape or constant that b starts with, and its width in b.
func (s *standardizer) replace(b []byte) (replacement []byte, width int) {
	if !s.inString {
		for _, constant := range [...]string{"NaN", "Infinity", "-Infinity"} {
			if bytes.HasPrefix(b, []byte(constant)) {
				return []byte("null"), len(constant)
			}
		}
		return b[:1], 1
	}
	const escape = len(`\ufffd`)
	first := escaped(b)
	switch {
	case !utf16.IsSurrogate(first):
		width = min(2, len(b))
	case utf16.DecodeRune(first, escaped(b[escape:])) == '\uFFFD':
		return []byte(`\ufffd`), escape
	default:
		width = 2 * escape
	}
	return b[:width], width
}

// escaped returns the unit of the \uXXXX that b starts with, or 0.
func escaped(b []byte) rune {
	if len(b) < 6 || b[0] != '\\' || b[1] != 'u' {
		return 0
	}
	unit, _ := strconv.ParseUint(string(b[2:6]), 16, 16)
	return rune(unit)
}
