//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	floatTiles = []tile[floatTile]{{4, 16, floatTile4x16NEON}, {2, 16, floatTile2x16NEON}, {1, 16, floatTile1x16NEON}}
	int8Tiles  = chooseInt8Tiles()
)

func chooseInt8Tiles() []tile[int8Tile] {
	if !cpu.ARM64.HasASIMDDP {
		return portableInt8Tiles
	}
	return []tile[int8Tile]{{4, 16, int8Tile4x16NEON}, {2, 16, int8Tile2x16NEON}, {1, 16, int8Tile1x16NEON}}
}

//go:noescape
func floatTile4x16NEON(dst, addend, a, b *float32, dstStride, addendStride, rowStep, depthStep, bStride, depth int)

//go:noescape
func int8Tile4x16NEON(dst, addend *float32, x *uint8, xScales *float32, panel *int8, scales *float32,
	offsets *int32, ahead *int8, dstStride, addendStride, depth, aheadStep int)

//go:noescape
func floatTile2x16NEON(dst, addend, a, b *float32, dstStride, addendStride, rowStep, depthStep, bStride, depth int)

//go:noescape
func int8Tile2x16NEON(dst, addend *float32, x *uint8, xScales *float32, panel *int8, scales *float32,
	offsets *int32, ahead *int8, dstStride, addendStride, depth, aheadStep int)

//go:noescape
func floatTile1x16NEON(dst, addend, a, b *float32, dstStride, addendStride, rowStep, depthStep, bStride, depth int)

//go:noescape
func int8Tile1x16NEON(dst, addend *float32, x *uint8, xScales *float32, panel *int8, scales *float32,
	offsets *int32, ahead *int8, dstStride, addendStride, depth, aheadStep int)
