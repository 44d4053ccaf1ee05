package kernel

// tile is a function that computes a block of a product.
type tile[F floatTile | int8Tile] struct {
	rows, cols int
	run        F
}

// largest returns the first of the tiles that fits, or nil. They are listed widest first, then tallest first.
func largest[F floatTile | int8Tile](tiles []tile[F], rows, cols int) *tile[F] {
	for i := range tiles {
		if tiles[i].rows <= rows && tiles[i].cols <= cols {
			return &tiles[i]
		}
	}
	return nil
}

// floatTile finds element (i, k) of its left operand at a + i*rowStep + k*depthStep.
type floatTile func(dst, addend, a, b *float32, dstStride, addendStride, rowStep, depthStep, bStride, depth int)

// Product sets dst to addend + a·b. The addend may be dst itself.
func Product(dst, addend, a, b Matrix) {
	require(a.hasShape(dst.Rows, b.Rows))
	product(dst, addend, a.Data, a.Stride, 1, b)
}

// TransposedProduct is Product with the transpose of a.
func TransposedProduct(dst, addend, a, b Matrix) {
	require(a.hasShape(b.Rows, dst.Rows))
	product(dst, addend, a.Data, 1, a.Stride, b)
}

func product(dst, addend Matrix, a []float32, rowStep, depthStep int, b Matrix) {
	require(dst.whole() && addend.hasShape(dst.Rows, dst.Cols) && b.hasShape(b.Rows, dst.Cols))
	for i := 0; i < dst.Rows; i += rowBlock {
		end, j := min(i+rowBlock, dst.Rows), 0
		for b.Rows > 0 && largest(floatTiles, 1, dst.Cols-j) != nil {
			var t *tile[floatTile]
			for row := i; row < end; row += t.rows {
				t = largest(floatTiles, end-row, dst.Cols-j)
				t.run(dst.at(row, j), addend.at(row, j), &a[row*rowStep], &b.Data[j],
					dst.Stride, addend.Stride, rowStep, depthStep, b.Stride, b.Rows)
			}
			j += t.cols
		}
		for row := i; row < end && j < dst.Cols; row++ {
			rest := dst.Row(row)[j:]
			copy(rest, addend.Row(row)[j:])
			for k := range b.Rows {
				Axpy(rest, b.Row(k)[j:], a[row*rowStep+k*depthStep])
			}
		}
	}
}

// rowBlock rows of the left operand stay in the cache while the right one passes.
const rowBlock = 32
