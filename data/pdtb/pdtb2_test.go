package pdtb

import (
	"fmt"
	"strings"
	"testing"
)

const harbourText = ".START \n\nFog came, so boats waited. Ann said it cleared. That let them sail. The pier is old.\n"

// nativeFile has a relation of each kind, with attribution, a supplement and two inserted connectives.
var nativeFile = strings.NewReplacer("=\n", strings.Repeat("_", 56)+"\n", "{", textStart+"\n", "}", "\n"+textEnd,
	"@", featuresMark+"\n").Replace(`=
____Explicit____
19..21
0,2
{so}
@Wr, Comm, Null, Null
so, Contingency.Cause.Result, Temporal.Asynchronous.Precedence
____Arg1____
9..17
0,0
{Fog came}
@Inh, Null, Null, Null
____Arg2____
22..34
0,3
{boats
____Arg1____
waited}
@Inh, Null, Null, Null
=
=
____Implicit____
45
1
@Ot, Comm, Null, Null
36..44
1,0;1,1,0
{Ann said}
but, Comparison.Contrast
then, Temporal.Asynchronous.Precedence
____Sup1____
9..17
0,0
{Fog came}
____Arg1____
22..27;28..34
0,3
{boats waited}
@Inh, Null, Null, Null
____Arg2____
45..55
1,1,1
{it cleared}
@Inh, Null, Null, Null
=
=
____AltLex____
57..65
2,0
{That let}
@Wr, Comm, Null, Null
Contingency.Cause.Result, Contingency.Pragmatic cause.Justification
____Arg1____
45..55
1,1,1
{it cleared}
@Inh, Null, Null, Null
____Arg2____
57..75
2
{That let them sail}
@Inh, Null, Null, Null
=
=
____EntRel____
77
3
____Arg1____
57..75
2
{That let them sail}
____Arg2____
77..92
3
{The pier is old}
=
`)

const csvFile = `Relation,Section,FileNumber,Connective_SpanList,Trees,Conn1,ConnHeadSemClass1,ConnHeadSemClass2,` +
	`Conn2SemClass1,Conn2SemClass2,Arg1_SpanList,Arg2_SpanList
Explicit,2,7,19..21,"(IN
so)",,Contingency.Cause.Result,Temporal.Asynchronous.Precedence,,,9..17,22..34
Implicit,02,07,,,but,Comparison.Contrast,,Temporal.Asynchronous.Precedence,,22..27;28..34,45..55
,,,,,,,,,,,
AltLex,2,7,57..65,,,Contingency.Cause.Result,Contingency.Pragmatic cause.Justification,,,45..55,57..75
EntRel,2,7,,,,,,,,57..75,77..92
`

func TestPDTB2AsPeopleHoldIt(t *testing.T) {
	const want = `wsj_0207 Explicit [Contingency.Cause.Result Temporal.Asynchronous.Precedence] so|Fog came|boats waited
wsj_0207 Implicit [Comparison.Contrast Temporal.Asynchronous.Precedence] but|boats waited|it cleared
wsj_0207 AltLex [Contingency.Cause.Result Contingency.Pragmatic cause.Justification] That let|it cleared|That let them sail
wsj_0207 EntRel [EntRel] |That let them sail|The pier is old
`
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	for name, contents := range map[string]map[string]string{
		"the LDC's layout": {"data/pdtb/02/wsj_0207.pdtb": nativeFile, "data/raw/wsj/02/wsj_0207": harbourText},
		"saved on Windows": {"gold/WSJ_0207.PDTB": windows(nativeFile), "raw/wsj_0207": harbourText},
		"pdtb2.csv":        {"pdtb2.csv": csvFile, "raw/02/wsj_0207": harbourText},
		"with tabs":        {"pdtb2.csv": strings.ReplaceAll(csvFile, ",", "\t"), "raw/wsj_0207": harbourText},
		"a CSV in gold":    {"gold/mine.csv": windows(csvFile), "raw/wsj_0207": harbourText},
	} {
		docs, err := readCorpus(t, contents)
		if err != nil || len(docs) != 1 {
			t.Fatalf("%s: %v, %v", name, docs, err)
		}
		got := ""
		for _, r := range docs[0].Relations {
			got += fmt.Sprintf("%s %s %v %s|%s|%s\n", r.DocID, r.Type, r.Senses, r.Connective.Text, r.Arg1.Text, r.Arg2.Text)
		}
		if got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestFaultyPDTB2Files(t *testing.T) {
	for _, c := range []struct{ name, content, message string }{
		{"wsj_0207.pdtb", nativeFile[:200], "cut short"},
		{"wsj_0207.pdtb", strings.Replace(nativeFile, "19..21", "19-21", 1), `.pdtb:2: "19-21" is not a span list`},
		{"wsj_0207.pdtb", strings.Replace(nativeFile, "____Explicit____\n", "", 1), "outside any relation"},
		{"wsj_0207.pdtb", "____Arg1____\n1..2\n____\n", "before any relation type"},
		{"pdtb2.csv", "id,text\n1,Hello\n", "has no column Relation"},
		{"pdtb2.csv", strings.Replace(csvFile, "EntRel,2,7", "EntRel,2,x", 1), `.csv:7: section "2" and file "x"`},
		{"pdtb2.csv", strings.Replace(csvFile, "EntRel,2,7", "EntRel,2,8", 1), "no text of the same name, wsj_0208"},
		{"pdtb2.csv", csvFile + "EntRel,2\n", "line 8"},
	} {
		_, err := readCorpus(t, map[string]string{"gold/" + c.name: c.content, "raw/wsj_0207": harbourText})
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %s", err, c.message)
		}
	}
}

func FuzzReadCSV(f *testing.F) {
	f.Add(csvFile)
	f.Fuzz(func(t *testing.T, file string) {
		rows, _ := readCSV(strings.NewReader(file), "a")
		for _, row := range rows {
			if _, ok := Section(row.DocID); !ok {
				t.Fatalf("%q is no WSJ document", row.DocID)
			}
		}
	})
}
