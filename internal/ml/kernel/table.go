package kernel

import "math"

// SumRows sets dst to scale times the sum of some rows of a table. A row is as
// long as dst, which must be a multiple of 8.
func SumRows(dst, table []float32, rows []int32, scale float32) {
	if checkRows(dst, len(table), rows) && useAVX2 {
		sumRowsSIMD(&dst[0], &table[0], &rows[0], len(rows), len(dst), scale)
		return
	}
	for i := range dst {
		var sum float32
		for _, row := range rows {
			sum += table[int(row)*len(dst)+i]
		}
		dst[i] = sum * scale
	}
}

// SumRowsInt8 is SumRows for a quantised table.
func SumRowsInt8(dst []float32, table []int8, rows []int32, scale float32) {
	if checkRows(dst, len(table), rows) && useAVX2 {
		sumRowsInt8SIMD(&dst[0], &table[0], &rows[0], len(rows), len(dst), scale)
		return
	}
	for i := range dst {
		var sum int32
		for _, row := range rows {
			sum += int32(table[int(row)*len(dst)+i])
		}
		dst[i] = float32(sum) * scale
	}
}

// checkRows does the bounds checks that the assembly lacks, and reports whether there is work for it.
func checkRows(dst []float32, size int, rows []int32) bool {
	var highest uint32
	for _, row := range rows {
		highest = max(highest, uint32(row))
	}
	if len(dst)%8 != 0 || len(rows) > 0 && (int(highest)+1)*len(dst) > size {
		panic("kernel: a row lies outside its table")
	}
	return len(rows) > 0 && len(dst) > 0
}

// AxpyInt8 adds scale times a quantised row to dst.
func AxpyInt8(dst []float32, row []int8, scale float32) {
	if n := len(dst); useAVX2 {
		axpyInt8SIMD(first(dst, n), first(row, n), n, scale)
		return
	}
	for i := range dst {
		dst[i] += float32(scale * float32(row[i]))
	}
}

// Int8Scale returns the step at which the greatest magnitude in x just fits into a signed byte.
func Int8Scale(x []float32) float32 { return scaleFor(MaxAbs(x)) }

// AppendInt8 appends x in steps of scale, which is at least its Int8Scale.
func AppendInt8(row []int8, x []float32, scale float32) []int8 {
	for _, value := range x {
		row = append(row, int8(math.Round(float64(value/scale))))
	}
	return row
}
