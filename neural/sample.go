package neural

// sampleSentences are of several genres. They show what the encoder's activations are like on average.
var sampleSentences = []string{
	"The council approved the new bridge on Tuesday, although two members said that it would cost too much",
	"work is expected to begin in March 2031 and to last for about three years",
	"I don't really know why she left, but I think it was because nobody ever asked her what she wanted",
	"you know, we were all just waiting for somebody else to do it",
	"the samples were washed twice and then dried at 40 degrees (see Table 2)",
	"these results suggest that the effect depends on temperature rather than on light",
	"he opened the door, looked down the empty corridor, and went back to his chair",
	"if the dough sticks to your hands, add a little more flour before you roll it out",
	"the town lies on the north bank of the river and has a population of 12,400",
	"our purpose today is not to assign blame; it is to make sure that this never happens again",
}

// sample returns those sentences as a window would have them.
func (e *Encoder) sample() []int32 {
	pieces := []int32{e.tokenizer.Start}
	for i, sentence := range sampleSentences {
		if i > 0 {
			pieces = e.tokenizer.Append(append(pieces, e.tokenizer.Mask), ",")
		}
		pieces = e.tokenizer.Append(pieces, " "+sentence+".")
	}
	return append(pieces, e.tokenizer.End)
}
