package parallel

import (
	"errors"
	"slices"
	"testing"
	"time"
)

func TestForVisitsEachOnce(t *testing.T) {
	visits := make([]int, 1000)
	ForThreads(4, len(visits), func(i int) { visits[i]++ })
	if slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Error(visits)
	}
}

func TestMapKeepsOrderAndStops(t *testing.T) {
	errThird := errors.New("third")
	ended := make(chan struct{})
	endless := func(yield func(int, error) bool) {
		defer close(ended)
		for i := 0; yield(i, map[int]error{2: errThird}[i]); i++ {
		}
	}
	slowFirst := func(i int) (int, error) {
		if i == 0 {
			time.Sleep(10 * time.Millisecond)
		}
		return 10 + i, nil
	}
	var got []int
	for n, err := range Map(endless, slowFirst) {
		if errors.Is(err, errThird) {
			n = -1
		}
		if got = append(got, n); len(got) == 5 {
			break
		}
	}
	<-ended
	if want := []int{10, 11, -1, 13, 14}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
