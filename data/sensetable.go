package data

import "strings"

// The senses of the CoNLL shared tasks, to which all others map.
const (
	precedence        Sense = "Temporal.Asynchronous.Precedence"
	succession        Sense = "Temporal.Asynchronous.Succession"
	synchrony         Sense = "Temporal.Synchrony"
	reason            Sense = "Contingency.Cause.Reason"
	result            Sense = "Contingency.Cause.Result"
	condition         Sense = "Contingency.Condition"
	contrast          Sense = "Comparison.Contrast"
	concession        Sense = "Comparison.Concession"
	conjunction       Sense = "Expansion.Conjunction"
	instantiation     Sense = "Expansion.Instantiation"
	restatement       Sense = "Expansion.Restatement"
	alternative       Sense = "Expansion.Alternative"
	chosenAlternative Sense = "Expansion.Alternative.Chosen alternative"
	exception         Sense = "Expansion.Exception"
)

type senseRow struct {
	sense, conll Sense
	in           []Inventory // those in which the sense is a full one
}

var (
	inAll           = []Inventory{CoNLL, PDTB2, PDTB3}
	inCoNLLAndPDTB2 = []Inventory{CoNLL, PDTB2}
	inPDTB2         = []Inventory{PDTB2}
	inPDTB3         = []Inventory{PDTB3}
)

var senseTable = []senseRow{
	{precedence, precedence, inAll},
	{succession, succession, inAll},
	{synchrony, synchrony, inCoNLLAndPDTB2},
	{reason, reason, inAll},
	{result, result, inAll},
	{condition, condition, inCoNLLAndPDTB2},
	{contrast, contrast, inAll},
	{concession, concession, inCoNLLAndPDTB2},
	{conjunction, conjunction, inAll},
	{instantiation, instantiation, inCoNLLAndPDTB2},
	{restatement, restatement, inCoNLLAndPDTB2},
	{alternative, alternative, inCoNLLAndPDTB2},
	{chosenAlternative, chosenAlternative, inCoNLLAndPDTB2},
	{exception, exception, inCoNLLAndPDTB2},
	{SenseEntRel, SenseEntRel, inAll},

	{"Temporal.Synchronous", synchrony, inPDTB3},
	{"Contingency.Cause.NegResult", result, inPDTB3},          // as the manual has it
	{"Contingency.Negative-cause.NegResult", result, inPDTB3}, // as the corpus writes it
	{"Contingency.Cause+Belief.Reason+Belief", reason, inPDTB3},
	{"Contingency.Cause+Belief.Result+Belief", result, inPDTB3},
	{"Contingency.Cause+SpeechAct.Reason+SpeechAct", reason, inPDTB3},
	{"Contingency.Cause+SpeechAct.Result+SpeechAct", result, inPDTB3},
	{"Contingency.Condition.Arg1-as-cond", condition, inPDTB3},
	{"Contingency.Condition.Arg2-as-cond", condition, inPDTB3},
	{"Contingency.Condition+SpeechAct", condition, inPDTB3},
	{"Contingency.Negative-condition.Arg1-as-negCond", alternative, inPDTB3},
	{"Contingency.Negative-condition.Arg2-as-negCond", alternative, inPDTB3},
	{"Contingency.Negative-condition+SpeechAct", alternative, inPDTB3},
	{"Contingency.Purpose.Arg1-as-goal", reason, inPDTB3},
	{"Contingency.Purpose.Arg2-as-goal", result, inPDTB3},
	{"Comparison.Concession.Arg1-as-denier", concession, inPDTB3},
	{"Comparison.Concession.Arg2-as-denier", concession, inPDTB3},
	{"Comparison.Concession+SpeechAct.Arg2-as-denier+SpeechAct", concession, inPDTB3},
	{"Comparison.Similarity", conjunction, inPDTB3},
	{"Expansion.Disjunction", alternative, inPDTB3},
	{"Expansion.Equivalence", restatement, inPDTB3},
	{"Expansion.Exception.Arg1-as-excpt", exception, inPDTB3},
	{"Expansion.Exception.Arg2-as-excpt", exception, inPDTB3},
	{"Expansion.Instantiation.Arg1-as-instance", instantiation, inPDTB3},
	{"Expansion.Instantiation.Arg2-as-instance", instantiation, inPDTB3},
	{"Expansion.Level-of-detail.Arg1-as-detail", restatement, inPDTB3},
	{"Expansion.Level-of-detail.Arg2-as-detail", restatement, inPDTB3},
	{"Expansion.Manner.Arg1-as-manner", restatement, inPDTB3},
	{"Expansion.Manner.Arg2-as-manner", restatement, inPDTB3},
	{"Expansion.Substitution.Arg1-as-subst", chosenAlternative, inPDTB3},
	{"Expansion.Substitution.Arg2-as-subst", chosenAlternative, inPDTB3},
	{SenseHypophora, "", inPDTB3},

	{"Contingency.Pragmatic cause.Justification", reason, inPDTB2},
	{"Contingency.Condition.Hypothetical", condition, inPDTB2},
	{"Contingency.Condition.General", condition, inPDTB2},
	{"Contingency.Condition.Unreal present", condition, inPDTB2},
	{"Contingency.Condition.Unreal past", condition, inPDTB2},
	{"Contingency.Condition.Factual present", condition, inPDTB2},
	{"Contingency.Condition.Factual past", condition, inPDTB2},
	{"Contingency.Pragmatic condition.Relevance", condition, inPDTB2},
	{"Contingency.Pragmatic condition.Implicit assertion", condition, inPDTB2},
	{"Comparison.Contrast.Juxtaposition", contrast, inPDTB2},
	{"Comparison.Contrast.Opposition", contrast, inPDTB2},
	{"Comparison.Pragmatic contrast", contrast, inPDTB2},
	{"Comparison.Concession.Expectation", concession, inPDTB2},
	{"Comparison.Concession.Contra-expectation", concession, inPDTB2},
	{"Comparison.Pragmatic concession", concession, inPDTB2},
	{"Expansion.Restatement.Specification", restatement, inPDTB2},
	{"Expansion.Restatement.Equivalence", restatement, inPDTB2},
	{"Expansion.Restatement.Generalization", restatement, inPDTB2},
	{"Expansion.Alternative.Conjunctive", alternative, inPDTB2},
	{"Expansion.Alternative.Disjunctive", alternative, inPDTB2},
	{"Expansion.List", conjunction, inPDTB2},

	// Senses that stop above the full ones.
	{"Temporal", "", nil},
	{"Contingency", "", nil},
	{"Comparison", "", nil},
	{"Expansion", "", nil},
	{"Temporal.Asynchronous", "", nil},
	{"Contingency.Cause", "", nil},
	{"Contingency.Cause+Belief", "", nil},
	{"Contingency.Cause+SpeechAct", "", nil},
	{"Contingency.Purpose", "", nil},
	{"Contingency.Pragmatic cause", reason, nil},
	{"Contingency.Pragmatic condition", condition, nil},
	{"Contingency.Negative-cause", result, nil},
	{"Contingency.Negative-condition", alternative, nil},
	{"Comparison.Concession+SpeechAct", concession, nil},
	{"Expansion.Level-of-detail", restatement, nil},
	{"Expansion.Manner", restatement, nil},
	{"Expansion.Substitution", chosenAlternative, nil},
}

var senseRows, senseSpellings = indexSenses()

func indexSenses() (map[Sense]senseRow, map[string]Sense) {
	rows := make(map[Sense]senseRow, len(senseTable))
	spellings := make(map[string]Sense, len(senseTable))
	for _, row := range senseTable {
		rows[row.sense] = row
		spellings[strings.ToLower(string(row.sense))] = row.sense
	}
	return rows, spellings
}
