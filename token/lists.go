package token

import "strings"

// longestListed bounds the words in the lists, so that a lookup takes constant time.
const longestListed = 12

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
		ala ariz calif colo conn fla kan mich minn neb nev okla tenn wis wyo
		govt depts intl natl mfg mgmt misc incl excl esp qty pkg pkwy hwy bldg ste fwy mts tbsp tsp wks
		asst assoc atty comdr brig msgr pres treas amb supp cir avg`)
	// titles keep it when capitalised, being ordinary words otherwise.
	titles = setOf(`co rep mass va ga md pa ky vt`)
	// labels keep it before a number.
	labels = setOf(`no nos fig figs art ch chap sec eq op ref ext est tel mar jun jul sep p c b d nº
		para pt pg ver ex app rm apt ed col ll ss stat`)
	// shortened words keep it before a word in lower case.
	shortened = setOf(`co min max temp est dist div lab sec hr mo wk oz lb lbs pt qt gal sq mi yd doz ed vet info admin
		acct amt appt dia diam elev lat pop prob resp sp spp var fig ref tel dep arr econ eng univ`)
	// numbered things are followed by the numeral I, not by the initial.
	numbered = setOf(`war part chapter book act phase type class stage volume section title article table figure level
		group grade appendix division complex schedule tier study experiment`)

	// openers often begin a sentence, and are seldom names. With a capital, they show that one has ended.
	openers = setOf(`a an the this that these those there here it its i he she we they you his her our their my your
		some many most all both each every no none nobody nothing everyone everything someone such several few another
		and but or so yet nor however therefore thus hence moreover furthermore meanwhile nevertheless nonetheless instead
		otherwise consequently accordingly also besides still then now later today yesterday finally indeed perhaps
		unfortunately similarly likewise afterwards eventually although though because since while whereas if unless when
		whenever after before until once as at by for from in on of to with without despite during among according
		what why how who where which is are was were did does has have had can could would should please let not yes`)
	// clauseOpeners begin a sentence even in the lower case of a careless writer.
	clauseOpeners = setOf(`i he she we they you it this there the my so but then also however if what why how please thanks
		just maybe yes no ok lol`)
	// leading abbreviations come before what they belong to, and so cannot end a sentence.
	leading = setOf(`mr. mrs. ms. messrs. mme. mlle. prof. v. vs. viz. cf. e.g. i.e. approx. ca. mt.`)
	// honorifics come before a name, though some can also end a sentence: "Mill St."
	honorifics = setOf(`dr. drs. st. rev. hon. gen. gov. sen. rep. capt. lt. col. sgt. maj. adm. cmdr. cpl. pvt. supt.
		pres. brig. msgr. amb. asst. atty.`)
	// introducers lead up to an item of an inline list.
	introducers = setOf(`and or because that namely including then`)
	// exclaimed names have an exclamation mark.
	exclaimed   = setOf(`yahoo jeopardy wham yum e`)
	speechVerbs = setOf(`said says asked asks cried cries shouted shouts replied replies answered exclaimed whispered yelled
		screamed called demanded wondered muttered murmured snapped added inquired enquired insisted laughed gasped
		roared sighed repeated continued protested begged pleaded urged warned growled hissed wrote thought`)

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

func isOpener(word string) bool { return isCapitalised(word) && openers.has(word) }
