//go:build !arm64 || purego

package vec

// tileSums multiplies one packed tile by x.
func tileSums(sums *[Tile]int32, x, tile []int16) {
	// Four sums at a time stay in registers.
	for out := 0; out < Tile; out += 4 {
		var s0, s1, s2, s3 int32
		for in := 0; in+1 < len(x); in += 2 {
			a, b, w := int32(x[in]), int32(x[in+1]), (*[8]int16)(tile[in*Tile+2*out:])
			s0 += a*int32(w[0]) + b*int32(w[1])
			s1 += a*int32(w[2]) + b*int32(w[3])
			s2 += a*int32(w[4]) + b*int32(w[5])
			s3 += a*int32(w[6]) + b*int32(w[7])
		}
		sums[out], sums[out+1], sums[out+2], sums[out+3] = s0, s1, s2, s3
	}
}
