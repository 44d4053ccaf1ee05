//go:build !purego

package vec

// tileSums multiplies one packed tile by x, whose length is even and not 0.
//
//go:noescape
func tileSums(sums *[Tile]int32, x, tile []int16)
