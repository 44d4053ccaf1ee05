package conll

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/go-faster/jx"

	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/pyjson"
)

// shapeError says that well-formed JSON is not what the format asks for.
type shapeError string

func (e shapeError) Error() string { return string(e) }

func shapef(format string, values ...any) error { return shapeError(fmt.Sprintf(format, values...)) }

var typeNames = map[jx.Type]string{
	jx.String: "a string", jx.Number: "a number", jx.Null: "null", jx.Bool: "true or false", jx.Array: "a list", jx.Object: "an object",
}

// expect checks the kind of the next value, so that an error can name the field.
// Like every reader here, it has passed over the value if it returns a shapeError.
func expect(d *jx.Decoder, want jx.Type, field string) error {
	got := d.Next()
	if got == want {
		return nil
	}
	if err := d.Skip(); err != nil {
		return err
	}
	return shapef("%s is %s, but must be %s", field, typeNames[got], typeNames[want])
}

// firstFault holds a shapeError back while the rest of a list or object is passed over.
type firstFault struct{ err error }

func (f *firstFault) hold(err error) error {
	if isShapeError(err) {
		f.err = err
		return nil
	}
	return err
}

func isShapeError(err error) bool {
	_, is := err.(shapeError) //nolint:errorlint // a wrapped one has stopped the decoder
	return is
}

func readList(d *jx.Decoder, field string, item func(*jx.Decoder) error) error {
	if err := expect(d, jx.Array, field); err != nil {
		return err
	}
	var fault firstFault
	if err := d.Arr(func(d *jx.Decoder) error {
		if fault.err != nil {
			return d.Skip()
		}
		return fault.hold(item(d))
	}); err != nil {
		return err
	}
	return fault.err
}

func readObject(d *jx.Decoder, field string, member func(*jx.Decoder, []byte) error) error {
	if err := expect(d, jx.Object, field); err != nil {
		return err
	}
	var fault firstFault
	if err := d.ObjBytes(func(d *jx.Decoder, key []byte) error {
		if fault.err != nil {
			return d.Skip()
		}
		return fault.hold(member(d, key))
	}); err != nil {
		return err
	}
	return fault.err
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
	n, err := d.Float64() // which, unlike Int, passes over any number
	if err != nil {
		return 0, err
	}
	if n < 0 || n > math.MaxInt32 || n != math.Trunc(n) {
		return 0, shapef("%s is out of range: it must be a whole number from 0 to %d", field, math.MaxInt32)
	}
	return int(n), nil
}

// fatalError is a fault, already explained, after which a stream cannot be read on.
type fatalError string

func (e fatalError) Error() string { return string(e) }

// explain strips the decoder's wrapping from an error, leaving one plain cause.
func explain(err error) error {
	if fatal, ok := errors.AsType[fatalError](err); ok {
		return fatal
	}
	switch {
	case isShapeError(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return fatalError("the JSON is cut short")
	}
	return fatalError("not valid JSON: " + pyjson.Cause(err))
}

// within says where in a document an error lies, and keeps its kind.
func within(place string, err error) error {
	if isShapeError(err) {
		return shapef("%s: %v", place, err)
	}
	return fatalError(place + ": " + explain(err).Error())
}
