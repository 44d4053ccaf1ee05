package pyjson

import (
	"testing"
)

func TestStandard(t *testing.T) {
	for written, want := range map[string]string{
		`[NaN,-Infinity,Infinity,-1]`:  `[null,null,null,-1]`,
		`{"NaN":"\"NaN\\","b":NaN}`:    `{"NaN":"\"NaN\\","b":null}`,
		`"\ud83d\uD83D\ude00\ude00\n"`: `"\ufffd\uD83D\ude00\ufffd\n"`,
		`"\\ud83d \ud83d`:              `"\\ud83d \ufffd`,
		`"\ud8\`:                       `"\ud8\`,
	} {
		if got := Standard([]byte(written)); string(got) != want {
			t.Errorf("%s: got %s", written, got)
		}
	}
}
