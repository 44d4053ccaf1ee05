package linear

import (
	"math"
	"math/rand/v2"

	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/parallel"
)

// SVM learns a linear support vector machine for each class against the rest:
// squared hinge loss, cost 1 and a bias term, by dual coordinate descent (Hsieh
// et al. 2008). It takes each example's first candidate and first right class.
type SVM struct {
	Cutoff int // a sparse feature must occur more often than this
	Seed   uint64
}

const (
	svmCost      = 1.0
	svmTolerance = 0.1
	svmEpochs    = 1000
)

// Fit implements Learner.
func (svm SVM) Fit(set *Set) *Net {
	keys, examples := set.compact(moreOftenThan(svm.Cutoff))
	width, denseWidth := roundUp(set.classes), set.denseWidth()
	l := layers{classes: set.classes, width: width, bias: make([]float32, width), dense: make([]float32, denseWidth*width)}
	weights := make([]float32, len(keys)*width)
	for class, p := range svm.solve(set, examples, len(keys)) {
		for i, w := range p.sparse {
			weights[i*width+class] = w
		}
		copy(l.dense[class*denseWidth:], p.dense)
		l.bias[class] = p.bias
	}
	return newNet(l, keys, weights, 0, nil)
}

// Tuned implements Learner. There is nothing to tune.
func (svm SVM) Tuned(*Set) Learner { return svm }

// Guess spares a study the making of a Net, which takes longer than the learning.
func (svm SVM) Guess(train, test *Set) (classes []int, features int) {
	numbers, keys := train.renumber(moreOftenThan(svm.Cutoff))
	planes, scores := svm.solve(train, train.renumbered(numbers), len(keys)), make([]float32, train.classes)
	for _, e := range test.renumbered(numbers) {
		for class := range planes {
			scores[class] = planes[class].dot(&e.candidates[0])
		}
		classes = append(classes, kernel.ArgMax(scores))
	}
	return classes, len(keys) + train.denseWidth()
}

func (svm SVM) solve(set *Set, examples []example, features int) []hyperplane {
	planes, points := make([]hyperplane, set.classes), pointsOf(examples, features)
	parallel.For(set.classes, func(class int) {
		p := hyperplane{sparse: make([]float32, features), dense: make([]float32, set.denseWidth())}
		p.separate(points, class, rand.New(rand.NewPCG(svm.Seed, uint64(class))))
		planes[class] = p
	})
	return planes
}

// point is what the solver reads of an example, in one place.
type point struct {
	candidate
	class         int
	squaredLength float32 // counts the bias term, and a feature as often as it is listed
}

func pointsOf(examples []example, features int) []point {
	points, counts := make([]point, len(examples)), make([]float32, features)
	for i, e := range examples {
		c := e.candidates[0]
		points[i] = point{c, e.gold[0], 1 + kernel.Dot(c.dense, c.dense)}
		for _, feature := range c.sparse {
			points[i].squaredLength += 2*counts[feature] + 1
			counts[feature]++
		}
		for _, feature := range c.sparse {
			counts[feature] = 0
		}
	}
	return points
}

type hyperplane struct {
	sparse, dense []float32
	bias          float32
}

func (p *hyperplane) dot(c *candidate) float32 {
	// Four sums, so that an addition need not wait for the one before.
	var sum0, sum1, sum2, sum3 float32
	weights, rest := p.sparse, c.sparse
	for ; len(rest) >= 4; rest = rest[4:] {
		sum0, sum1, sum2, sum3 = sum0+weights[rest[0]], sum1+weights[rest[1]], sum2+weights[rest[2]], sum3+weights[rest[3]]
	}
	for _, feature := range rest {
		sum0 += weights[feature]
	}
	if len(c.dense) > 0 {
		sum1 += kernel.Dot(c.dense, p.dense)
	}
	return p.bias + (sum0 + sum1) + (sum2 + sum3)
}

func (p *hyperplane) add(c *candidate, step float32) {
	p.bias += step
	if len(c.dense) > 0 {
		kernel.Axpy(p.dense, c.dense, step)
	}
	weights := p.sparse
	for _, feature := range c.sparse {
		weights[feature] += step
	}
}

// separate solves the dual problem for one class. Examples that lie well
// outside the margin are set aside until the rest have converged.
func (p *hyperplane) separate(points []point, class int, random *rand.Rand) {
	const diagonal = 0.5 / svmCost
	infinity := float32(math.Inf(1))
	alpha := make([]float32, len(points))
	order := random.Perm(len(points))
	active, setAsideAbove := len(order), infinity
	for range svmEpochs {
		random.Shuffle(active, func(i, j int) { order[i], order[j] = order[j], order[i] })
		highest, lowest := -infinity, infinity
		for at := 0; at < active; at++ {
			i := order[at]
			c, sign := &points[i].candidate, float32(-1)
			if points[i].class == class {
				sign = 1
			}
			gradient := sign*p.dot(c) - 1 + diagonal*alpha[i]
			if alpha[i] == 0 && gradient > setAsideAbove {
				active--
				order[at], order[active] = order[active], order[at]
				at--
				continue
			}
			if alpha[i] == 0 {
				gradient = min(gradient, 0)
			}
			highest, lowest = max(highest, gradient), min(lowest, gradient)
			if gradient != 0 {
				next := max(alpha[i]-gradient/(points[i].squaredLength+diagonal), 0)
				p.add(c, sign*(next-alpha[i]))
				alpha[i] = next
			}
		}
		switch converged := highest-lowest <= svmTolerance; {
		case converged && active == len(order):
			return
		case converged:
			active, setAsideAbove = len(order), infinity
		case highest > 0:
			setAsideAbove = highest
		default:
			setAsideAbove = infinity
		}
	}
}
