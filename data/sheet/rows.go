package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hence/hence/internal/files"
)

// oneColumn is the separator of a table that has none, so that a comma in it is text.
const oneColumn Separator = '\x1f'

var errQuote = errors.New(`a quoted cell does not end at a separator: close it, and write a quote inside it as ""`)

type line struct {
	number    int
	text, end string
}

// rows hands encoding/csv one line at a time. So it never waits for more than a
// row, and a row can be read again in another way.
type rows struct {
	name  string
	next  func() (files.Line, error, bool)
	ahead []line // given back, in reverse
	taken []line // those of the latest row
	err   error  // of the stream, and final

	size   int    // of taken
	unread string // of the last of taken
	buffer bufio.Reader
}

// read returns the cells of the next row, or io.EOF. After errQuote, reading can go on.
func (r *rows) read(separator Separator) ([]string, error) {
	cells, err := r.parse(separator, false)
	if errors.Is(err, csv.ErrBareQuote) {
		r.giveBack(r.taken)
		cells, err = r.parse(separator, true)
	}
	if !errors.Is(err, csv.ErrQuote) {
		return cells, err
	}
	r.giveBack(r.taken[1:])
	r.taken = r.taken[:1]
	if separator == Comma || separator == Semicolon {
		return nil, errQuote
	}
	// Many programs write tabs without quoting, and then a text may begin with a quotation.
	return strings.Split(r.taken[0].text, string(separator)), nil
}

func (r *rows) parse(separator Separator, typedByHand bool) ([]string, error) {
	r.taken, r.size, r.unread = nil, 0, ""
	r.buffer.Reset(r)
	reader := csv.NewReader(&r.buffer)
	reader.Comma = rune(separator)
	reader.LazyQuotes, reader.TrimLeadingSpace = typedByHand, typedByHand && separator != Tab
	cells, err := reader.Read()
	if r.err != nil {
		return nil, r.err
	}
	r.restoreLineEnds(cells)
	return cells, err
}

// restoreLineEnds undoes the change of CRLF to LF, so that offsets count the cell as other programs read it.
func (r *rows) restoreLineEnds(cells []string) {
	lines := r.taken
	for i := 0; i < len(cells) && len(lines) > 1; i++ {
		parts := strings.Split(cells[i], "\n")
		for j := range len(parts) - 1 {
			parts[j] += lines[0].end
			lines = lines[1:]
		}
		cells[i] = strings.Join(parts, "")
	}
}

func (r *rows) giveBack(lines []line) {
	for _, l := range slices.Backward(lines) {
		r.ahead = append(r.ahead, l)
	}
}

// Read gives the rest of one line.
func (r *rows) Read(p []byte) (int, error) {
	for r.unread == "" {
		l, ok := r.line()
		if !ok {
			return 0, io.EOF
		}
		if len(r.taken) == 0 && l.text == "" {
			continue
		}
		r.taken, r.unread = append(r.taken, l), l.text+"\n"
		const perLine = 40 // what it costs to keep one
		r.size += len(l.text) + perLine
		if r.size > files.MaxText {
			r.err = fmt.Errorf("%s:%d: the row lacks a closing quote, or is %w", r.name, r.taken[0].number, files.ErrTooLarge)
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *rows) line() (line, bool) {
	if r.err != nil {
		return line{}, false
	}
	if last := len(r.ahead) - 1; last >= 0 {
		l := r.ahead[last]
		r.ahead = r.ahead[:last]
		return l, true
	}
	l, err, ok := r.next()
	r.err = err
	return line{l.Number, string(l.Bytes), l.End}, ok && err == nil
}
