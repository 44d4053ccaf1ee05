package lexical

import (
	"fmt"
	"testing"
)

func TestKeysNeverChange(t *testing.T) {
	if got := fmt.Sprintf("%x %x", KeyOf("Because"), LowerKeyOf("CAFÉ")); got != "e0500c33c7f99f00 1be0f64057353f38" {
		t.Errorf("keys are %s: every saved model depends on the old ones", got)
	}
}

func TestTypographyFolds(t *testing.T) {
	for word, plain := range map[string]string{
		"don’t": "don't", "“": `"`, "``": `"`, "—": "--", "–": "-", "…": "...", "co\u00adop": "coop", "ﬁne": "fine",
	} {
		if Fold(word) != plain || KeyOf(word) != KeyOf(plain) {
			t.Errorf("%q folds to %q, or has another key than %q", word, Fold(word), plain)
		}
	}
	if KeyOf("Rose") == KeyOf("rose") || LowerKeyOf("Rose") != KeyOf("rose") || Stem("Running") != "run" {
		t.Error("only LowerKeyOf and Stem must ignore case")
	}
}

func TestKeysDoNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { LowerKeyOf("Don’t—Éclair") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzKeysAgreeWithNormalForms(f *testing.F) {
	for _, seed := range []string{"Don’t", "İ\xff", "''", "’’", "'\u200b'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if KeyOf(word) != KeyOf(Fold(word)) || LowerKeyOf(word) != KeyOf(Lower(word)) {
			t.Errorf("%q and its normal forms have different keys", word)
		}
	})
}
