//go:build !amd64 || purego

package vec

func sumRowsAVX2(dst, table *float32, rows *int32, count, n int, scale float32)           {}
func sumRowsInt8AVX2(dst *float32, table *int8, rows *int32, count, n int, scale float32) {}
