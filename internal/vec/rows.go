package vec

// The functions here sum chosen rows of a table in one call. A row is as long
// as dst, which must be a multiple of 8.

// SumRows sets dst to scale times the sum of some rows.
func SumRows(dst, table []float32, rows []int32, scale float32) {
	if checkRows(dst, len(table), rows) && useAVX2 {
		sumRowsAVX2(&dst[0], &table[0], &rows[0], len(rows), len(dst), scale)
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
		sumRowsInt8AVX2(&dst[0], &table[0], &rows[0], len(rows), len(dst), scale)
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
	if len(dst)%width != 0 || len(rows) > 0 && (int(highest)+1)*len(dst) > size {
		panic("vec: a row lies outside its table")
	}
	return len(rows) > 0 && len(dst) > 0
}
