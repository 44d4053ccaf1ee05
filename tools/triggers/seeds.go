package main

import "github.com/hence/hence/data"

// seedList holds the triggers of one class, separated by commas.
type seedList struct {
	sense data.Sense
	// From Table 9 of Hong et al. (2012), which lists "similar to" twice: here it is a Comparison, as in their Table 4.
	verbs, others string
	// The conjunctions and prepositions of Table 9, which the paper adds to the connectives.
	joiners string
	// The adverbials among the connectives of PDTB-2. They can stand beside another connective.
	adverbials string
}

var seedLists = []seedList{
	{
		sense: "Comparison",
		others: `similar to, compared with, after all, same, in comparison, different from, worst of all, alike,
			together with, admittedly`,
		joiners: `unlike, in spite of, except for, than, like, despite`,
		adverbials: `by comparison, by contrast, conversely, however, in contrast, nevertheless, nonetheless,
			on the contrary, on the other hand, regardless, still, yet`,
	},
	{
		sense: "Contingency",
		verbs: `arouse, evoke, induce, provoke, generate, bring about, contribute to, result from, result in, set off,
			stem from, arise from, cause, make, lead to`,
		others:     `plainly, in that case, attributed to, thanks to, in order to, in this way`,
		joiners:    `due to, such that`,
		adverbials: `accordingly, as a result, consequently, hence, thereby, therefore, thus`,
	},
	{
		sense: "Expansion",
		verbs: `conclude`,
		others: `a case in point, as an illustration, as an example, namely, to illustrate, to demonstrate, chiefly,
			markedly, particularly, for one thing, in this case, equally, coupled with, barring, excluding, by the way,
			incidentally, above all, as a matter of fact, most important, obviously, to be sure, undoubtedly, actually,
			emphasis, no doubt, in summary, to conclude, to sum up, as a rule, as usual, for the most part, ordinarily,
			usually, by and large, in any case, in any event, on the whole, in the long run, on balance, in my opinion,
			restatement, such as, even, including`,
		joiners: `just as, just like, along with, apart from, aside from, outside of`,
		adverbials: `additionally, also, alternatively, as an alternative, besides, for example, for instance, furthermore,
			in addition, in fact, in other words, in particular, in short, in sum, indeed, instead, likewise, moreover,
			otherwise, separately, similarly, specifically`,
	},
	{
		sense: "Temporal",
		others: `suddenly, the moment, for now, at first, in time, after that, all of a sudden, in the first place,
			after a while, for the time being, at that moment, the next week, in an hour, the next step, in a few days,
			at present, from now on, last year, recently, sometimes, immediately`,
		joiners: `till`,
		adverbials: `afterward, afterwards, by then, earlier, finally, in the end, in turn, later, meantime, meanwhile,
			previously, simultaneously, then, thereafter, ultimately`,
	},
}
