//go:build (!amd64 && !arm64) || purego

package kernel

var (
	floatTiles []tile[floatTile]
	int8Tiles  = portableInt8Tiles
)
