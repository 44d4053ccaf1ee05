//go:build !purego

package vec

//go:noescape
func sumRowsAVX2(dst, table *float32, rows *int32, count, n int, scale float32)

//go:noescape
func sumRowsInt8AVX2(dst *float32, table *int8, rows *int32, count, n int, scale float32)
