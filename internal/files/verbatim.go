package files

import (
	"bufio"
	"fmt"
	"strings"
)

// ByteOrderMark is the character that Text drops.
const ByteOrderMark = "\uFEFF"

// ReadVerbatim is ReadText for a file whose byte-order mark counts as a character.
func ReadVerbatim(path string) (string, error) {
	f, err := OpenBinary(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	buffered, mark := bufio.NewReader(f), ""
	start, _ := buffered.Peek(len(ByteOrderMark)) // an error shows again when the file is read
	for _, encoded := range []string{ByteOrderMark, "\xff\xfe", "\xfe\xff"} {
		if strings.HasPrefix(string(start), encoded) {
			mark = ByteOrderMark
		}
	}
	text, err := ReadAll(Text(buffered))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return mark + text, nil
}
