package conll

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/go-faster/jx"

	"github.com/hence/hence/internal/files"
)

// shapeError says that well-formed JSON is not what the format asks for.
type shapeError string

func (e shapeError) Error() string { return string(e) }

func shapef(format string, values ...any) error { return shapeError(fmt.Sprintf(format, values...)) }

var typeNames = map[jx.Type]string{
	jx.String: "a string", jx.Number: "a number", jx.Null: "null", jx.Bool: "true or false", jx.Array: "a list", jx.Object: "an object",
}

// expect checks the kind of the next value, so that an error can name the field.
func expect(d *jx.Decoder, want jx.Type, field string) error {
	switch got := d.Next(); got {
	case want:
		return nil
	case jx.Invalid:
		return d.Skip() // fails, and says why
	default:
		return shapef("%s is %s, but must be %s", field, typeNames[got], typeNames[want])
	}
}

func readList(d *jx.Decoder, field string, item func(*jx.Decoder) error) error {
	if err := expect(d, jx.Array, field); err != nil {
		return err
	}
	return d.Arr(item)
}

func readObject(d *jx.Decoder, field string, member func(*jx.Decoder, []byte) error) error {
	if err := expect(d, jx.Object, field); err != nil {
		return err
	}
	return d.ObjBytes(member)
}

// readBytes reads a string. The result is valid until the next read.
func readBytes(d *jx.Decoder, field string) ([]byte, error) {
	if err := expect(d, jx.String, field); err != nil {
		return nil, err
	}
	return d.StrBytes()
}

func readString(d *jx.Decoder, field string) (string, error) {
	b, err := readBytes(d, field)
	return files.Decode(b), err
}

func readIndex(d *jx.Decoder, field string) (int, error) {
	if err := expect(d, jx.Number, field); err != nil {
		return 0, err
	}
	n, err := d.Int()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, err
	}
	if err != nil || n < 0 || n > math.MaxInt32 {
		return 0, shapef("%s is out of range: it must be a whole number from 0 to %d", field, math.MaxInt32)
	}
	return n, nil
}

// explain strips the decoder's wrapping from an error, leaving one plain cause.
func explain(err error) error {
	if shape := shapeError(""); errors.As(err, &shape) {
		return shape
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the JSON is cut short")
	}
	return fmt.Errorf("not valid JSON: %s", strings.ReplaceAll(err.Error(), "callback: ", ""))
}
