//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// GODEBUG=cpu.avx512f=off holds a program to AVX2.
var (
	useAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	useAVX512 = useAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VNNI

	floatTiles, int8Tiles = chooseTiles()
)

func chooseTiles() ([]tile[floatTile], []tile[int8Tile]) {
	switch {
	case useAVX512:
		return floatTilesAVX512, int8TilesAVX512
	case useAVX2:
		return floatTilesAVX2, int8TilesAVX2
	}
	return nil, portableInt8Tiles
}

var (
	floatTilesAVX512 = []tile[floatTile]{
		{8, 32, floatTile8x32AVX512}, {4, 32, floatTile4x32AVX512}, {2, 32, floatTile2x32AVX512}, {1, 32, floatTile1x32AVX512},
		{8, 16, floatTile8x16AVX512}, {4, 16, floatTile4x16AVX512}, {2, 16, floatTile2x16AVX512}, {1, 16, floatTile1x16AVX512},
	}
	int8TilesAVX512 = []tile[int8Tile]{
		{8, 32, int8Tile8x32AVX512}, {4, 32, int8Tile4x32AVX512}, {2, 32, int8Tile2x32AVX512}, {1, 32, int8Tile1x32AVX512},
	}
	floatTilesAVX2 = []tile[floatTile]{{4, 16, floatTile4x16AVX2}, {2, 16, floatTile2x16AVX2}, {1, 16, floatTile1x16AVX2}}
	int8TilesAVX2  = []tile[int8Tile]{{3, 16, int8Tile3x16AVX2}, {2, 16, int8Tile2x16AVX2}, {1, 16, int8Tile1x16AVX2}}
)
