package kernel

import (
	"slices"
	"testing"
)

func TestSumRows(t *testing.T) {
	const columns = 16
	floats, bytes := make([]float32, 3*columns), make([]int8, 3*columns)
	want := make([]float32, columns)
	for i := range floats {
		floats[i], bytes[i] = float32(i-20), int8(i-20)
	}
	for i := range want {
		want[i] = float32(2*(i+12)+(i-20)) / 2 // row 2 twice, and row 0
	}
	got := slices.Repeat([]float32{99}, columns)
	if SumRows(got, floats, []int32{2, 0, 2}, 0.5); !slices.Equal(got, want) {
		t.Errorf("SumRows = %v, want %v", got, want)
	}
	if SumRowsInt8(got, bytes, []int32{2, 0, 2}, 0.5); !slices.Equal(got, want) {
		t.Errorf("SumRowsInt8 = %v, want %v", got, want)
	}
	if SumRowsInt8(got, bytes, nil, 0.5); slices.Max(got) != 0 || slices.Min(got) != 0 {
		t.Errorf("the sum of no rows is %v", got)
	}
	defer func() {
		if recover() == nil {
			t.Error("a row outside the table was read")
		}
	}()
	SumRowsInt8(got, bytes, []int32{3}, 1)
}
