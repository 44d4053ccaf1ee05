package crossarg

import "math"

// mostClustered bounds the clustering, whose time is cubic. The paper clusters 20 pairs.
const mostClustered = 100

// disambiguate returns the class of an ambiguous connective by equation 2: its
// prior, over the logarithm of how far its pairs lie, in the cluster tree, from
// those with a rigorous connective of that class. The voters are the most similar first.
func disambiguate(connective Cue, voters []Voter, priors Priors) int {
	voters = voters[:min(len(voters), mostClustered)]
	profiles := make([]profile, len(voters))
	for i := range voters {
		profiles[i] = voters[i].Pair().profile()
	}
	paths := pathLengths(len(voters), func(a, b int) float64 { return profiles[a].similarity(profiles[b]) })
	var lengths, counts perClass
	for b := range voters {
		if shares := priors.shares(voters[b].Vote); rigorous(shares) {
			for a := range voters {
				if voters[a].Vote.Text == connective.Text {
					lengths[greatest(shares)] += float64(paths[a][b])
					counts[greatest(shares)]++
				}
			}
		}
	}
	// A class with no rigorous connective here is as far off as a leaf can be.
	scores := priors.shares(connective)
	for class := range scores {
		divergence := float64(max(len(voters), 2))
		if counts[class] > 0 {
			divergence = lengths[class] / counts[class]
		}
		scores[class] /= math.Log(divergence)
	}
	return greatest(scores)
}

// pathLengths clusters n items by average linkage, and returns the number of
// edges between each two leaves of the tree.
func pathLengths(n int, similarity func(a, b int) float64) [][]int {
	paths, depths := make([][]int, n), make([]int, n)
	members, sums := make([][]int, n), make([][]float64, n) // of each cluster; sums of its similarities to each other one
	for a := range n {
		paths[a], members[a], sums[a] = make([]int, n), []int{a}, make([]float64, n)
		for b := range a {
			sums[a][b] = similarity(a, b)
			sums[b][a] = sums[a][b]
		}
	}
	for range n - 1 {
		into, from := closestClusters(members, sums)
		for _, a := range members[into] {
			for _, b := range members[from] {
				paths[a][b] = depths[a] + depths[b] + 2
				paths[b][a] = paths[a][b]
			}
		}
		members[into], members[from] = append(members[into], members[from]...), nil
		for _, leaf := range members[into] {
			depths[leaf]++
		}
		for other := range n {
			sums[into][other] += sums[from][other]
			sums[other][into] = sums[into][other]
		}
	}
	return paths
}

func closestClusters(members [][]int, sums [][]float64) (first, second int) {
	best := math.Inf(-1)
	for a := range members {
		for b := a + 1; b < len(members); b++ {
			if links := len(members[a]) * len(members[b]); links > 0 && sums[a][b]/float64(links) > best {
				first, second, best = a, b, sums[a][b]/float64(links)
			}
		}
	}
	return first, second
}
