package text_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hence/hence/data/text"
)

func TestArrays(t *testing.T) {
	for content, want := range map[string]string{
		` ["a, \"b\\", "]"]`:                       `f:1=a, "b\[] f:2=][] `,
		`[{"ID":7,"Text":"x","tags":[1,{"a":2}]}]`: `7=x[{tags [1,{"a":2}] true}] `,
		"[\"a\",\n 5,\n\"b\"]\n[\"c\"]":            `f:1=a[] f:2: item 2: "5" is neither a record nor a string f:3=b[] f:4=c[] `,
		`["a", "b`:                                 `f:1=a[] f:1: the JSON array is cut short: it lacks its closing ] `,
		`{"text":"x"}`:                             `f:1=x[] `,
		`[ ]`:                                      ``,
	} {
		var got strings.Builder
		for doc, err := range text.ReadJSON(strings.NewReader(content), "f", text.Fields{}) {
			if err != nil {
				fmt.Fprint(&got, err, " ")
			} else {
				fmt.Fprintf(&got, "%s=%s%v ", doc.ID, doc.Text, doc.Fields)
			}
		}
		if got.String() != want {
			t.Errorf("%s gives %s", content, &got)
		}
	}
}
