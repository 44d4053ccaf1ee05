package token

import "strings"

// longestListed bounds the words in the lists, so that a lookup takes constant time.
const longestListed = 10

type wordSet map[string]bool

func setOf(words string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// has ignores letter case.
func (s wordSet) has(word string) bool {
	var lower [longestListed]byte
	if len(word) > len(lower) {
		return false
	}
	for i := range len(word) {
		if lower[i] = word[i]; 'A' <= word[i] && word[i] <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return s[string(lower[:len(word)])]
}

var (
	// abbreviations always keep their full stop.
	abbreviations = setOf(`mr mrs ms messrs mme mlle dr drs prof st mt ft jr sr esq rev hon gen gov sen capt lt col sgt
		maj adm cmdr cpl pvt supt inc corp ltd bros dept univ assn ave blvd rd etc vs viz cf al approx ca ibid eds
		jan feb apr aug sept oct nov dec tues thurs fri pp vol vols yr yrs ph.d m.sc b.sc
		ala ariz calif colo conn fla kan mich minn neb nev okla tenn wis wyo`)
	// titles keep it when capitalised, being ordinary words otherwise.
	titles = setOf(`co rep mass va ga md pa ky vt`)
	// labels keep it before a number.
	labels = setOf(`no nos fig figs art ch chap sec eq op ref ext est tel mar jun jul sep p c b d v`)

	// prefixes keep their hyphen.
	prefixes = setOf(`anti bi co counter cross de e ex extra hyper inter intra macro micro mid mini mis multi neo non
		pan para post pre pro proto pseudo quasi re semi socio sub super trans tri ultra un uni vice x`)

	clitics = setOf(`s m d re ve ll`)
	// elisions keep the apostrophe before them.
	elisions = setOf(`em cause cuz til till tis twas bout`)
	// units stand apart from the number before them.
	units = setOf(`am pm a.m p.m k m km cm mm kg mg g lb lbs oz ft mph ml mb gb hrs min mins`)

	// Fused words split before their last two or three letters.
	fusedBeforeTwo = setOf(`gonna wanna gotta lotta outta dont doesnt didnt isnt wasnt arent werent couldnt wouldnt
		shouldnt havent hasnt aint ive youre theyre`)
	fusedBeforeThree = setOf(`cannot`)
)
