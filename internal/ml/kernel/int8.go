package kernel

import (
	"math"
	"unsafe"

	"github.com/hence/hence/internal/blob"
)

// Panel is what both sizes of an Int8Weights must be multiples of.
const Panel = 32

const (
	quad     = 4   // inputs that one instruction multiplies by a column
	run      = 16  // inputs that AVX2 sums in two 16-bit lanes
	zeroByte = 128 // inputs are unsigned, as x86 needs
	segments = 16  // of the rotation

	leastRotated = 256 // inputs
)

// rotated multiplies x by a Hadamard matrix, which mixes each element with 15
// others. Both operands of a product are rotated before they are rounded, which
// leaves the product as it is but for a factor of 16. It spreads RoBERTa's few
// huge activations, which would otherwise set a scale that rounds the rest away.
// The result is in dst, or is x itself if that is too short to be worth it.
func rotated(dst, x []float32) []float32 {
	n := len(dst) / segments
	switch {
	case len(dst) < leastRotated:
		return x[:len(dst)]
	case useAVX2:
		rotateSIMD(first(dst, len(dst)), first(x, len(dst)), n)
		return dst
	}
	copy(dst, x[:len(dst)])
	for half := n; half < len(dst); half *= 2 {
		for start := 0; start < len(dst); start += 2 * half {
			as, bs := dst[start:][:half], dst[start+half:][:half]
			for i, a := range as {
				bs[i] = a - bs[i]
				as[i] = 2*a - bs[i] // as the assembly rounds it
			}
		}
	}
	return dst
}

// Int8Rows is the left operand of an int8 product, with a scale for each row.
type Int8Rows struct {
	values []uint8
	scales []float32
	cols   int
}

// Resize gives x a new shape, in the same memory if that is large enough. Every row must then be set.
func (x *Int8Rows) Resize(rows, cols int) {
	require(cols%Panel == 0)
	x.values, x.scales, x.cols = Resize(x.values, rows*cols), Resize(x.scales, rows), cols
}

// SetRow quantises one row. scratch is as long as the row, and may be the row itself.
func (x *Int8Rows) SetRow(i int, row, scratch []float32) {
	row = rotated(scratch[:x.cols], row)
	x.scales[i] = Int8Scale(row)
	quantize(x.values[i*x.cols:][:x.cols], row, 1/x.scales[i])
}

// scaleFor returns the step at which a magnitude just fits into a signed byte.
func scaleFor(greatest float32) float32 { return max(greatest, 1e-25) / math.MaxInt8 }

func quantize(dst []uint8, x []float32, scale float32) {
	if n := len(dst); useAVX2 {
		quantizeSIMD(first(dst, n), first(x, n), n, scale)
		return
	}
	for i := range dst {
		const rounding = 3 << 22 // adding it leaves the nearest whole number in the low bits
		dst[i] = uint8(math.Float32bits(float32(float32(x[i]*scale)+zeroByte) + rounding))
	}
}

// Int8Weights is the right operand of an int8 product, with a scale for each output.
type Int8Weights struct {
	values  []int8 // by panel of outputs, then by quad of inputs, then by output
	scales  []float32
	offsets []int32 // take zeroByte out of the sums again
}

// NewInt8Weights quantises weights that have a row for each output.
func NewInt8Weights(weights Matrix) *Int8Weights {
	outputs, inputs := weights.Rows, weights.Cols
	require(outputs%Panel == 0 && inputs%Panel == 0)
	w := &Int8Weights{make([]int8, outputs*inputs), make([]float32, outputs), make([]int32, outputs)}
	scratch, rounded := make([]float32, inputs), make([]uint8, inputs)
	for out := range outputs {
		row := rotated(scratch, weights.Row(out))
		// Rounding may add half a step to each of a lane's weights.
		scale := scaleFor(greatestLane(row)) * math.MaxInt8 / (zeroByte - run/4)
		quantize(rounded, row, 1/scale)
		w.scales[out] = scale
		if inputs >= leastRotated {
			w.scales[out] /= segments
		}
		column := w.values[out/Panel*Panel*inputs+out%Panel*quad:]
		for in, value := range rounded {
			weight := int8(value - zeroByte)
			column[in/quad*quad*Panel+in%quad] = weight
			w.offsets[out] -= zeroByte * int32(weight)
		}
	}
	return w
}

// greatestLane returns the greatest sum of the weights of one sign that meet in a
// lane. AVX2 sums a lane's products in 16 bits, and with this held to 128 they
// cannot overflow, whatever the inputs. So all processors compute the same integers.
func greatestLane(weights []float32) (greatest float32) {
	for start := 0; start < len(weights); start += run {
		for lane := start; lane < start+quad; lane += 2 {
			var above, below float32
			for i := lane; i < start+run; i += quad {
				above += max(weights[i], 0) + max(weights[i+1], 0)
				below -= min(weights[i], 0) + min(weights[i+1], 0)
			}
			greatest = max(greatest, above, below)
		}
	}
	return greatest
}

// Apply sets dst to the product of one row and the rounded weights, without rounding the row.
func (w *Int8Weights) Apply(dst, x []float32) {
	inputs := w.Inputs()
	x = rotated(make([]float32, inputs), x)
	for out := range w.Outputs() {
		var sum float32
		column := w.values[out/Panel*Panel*inputs+out%Panel*quad:]
		for in, value := range x {
			sum += value * float32(column[in/quad*quad*Panel+in%quad])
		}
		dst[out] = sum * w.scales[out]
	}
}

// Outputs returns the number of columns of a product.
func (w *Int8Weights) Outputs() int { return len(w.scales) }

// Inputs returns the number of columns of the left operand.
func (w *Int8Weights) Inputs() int { return len(w.values) / max(1, len(w.scales)) }

// Write stores the weights.
func (w *Int8Weights) Write(to *blob.Writer) {
	blob.PutAligned(to, w.values)
	blob.Put(to, w.scales)
	blob.Put(to, w.offsets)
}

// ReadInt8Weights uses stored weights in place. They must have the given sizes.
func ReadInt8Weights(r *blob.Reader, inputs, outputs int) *Int8Weights {
	w := &Int8Weights{blob.GetAligned[int8](r), blob.Get[float32](r), blob.Get[int32](r)}
	r.Require(inputs > 0 && inputs%Panel == 0 && outputs%Panel == 0)
	r.Require(len(w.values) == inputs*outputs && len(w.scales) == outputs && len(w.offsets) == outputs)
	return w
}

type int8Tile func(dst, addend *float32, x *uint8, xScales *float32, panel *int8, scales *float32,
	offsets *int32, ahead *int8, dstStride, addendStride, depth, aheadStep int)

// Int8Product sets dst to addend + x·w, in the columns from one up to another,
// both multiples of Panel. The addend may be dst itself.
func Int8Product(dst, addend Matrix, x *Int8Rows, w *Int8Weights, from, to int) {
	rows, depth := len(x.scales), x.cols
	require(dst.hasShape(rows, w.Outputs()) && addend.hasShape(rows, w.Outputs()) && depth == w.Inputs())
	require(from%Panel == 0 && to%Panel == 0)
	// Between them, the tiles of one panel prefetch the next.
	tallest := &int8Tiles[0]
	calls := max(1, rows/tallest.rows*Panel/tallest.cols)
	aheadStep := (quad*Panel + calls - 1) / calls
	aheadOfCall, last := aheadStep*depth/quad, len(w.values)-1
	for panel := from; panel < to; panel += Panel {
		ahead := (panel + Panel) * depth
		for j := panel; j < panel+Panel; j += tallest.cols {
			weights, scales, offsets := &w.values[panel*depth+(j-panel)*quad], &w.scales[j], &w.offsets[j]
			for i, t := 0, tallest; i < rows; i += t.rows {
				if t.rows > rows-i {
					t = largest(int8Tiles, rows-i, Panel)
				}
				t.run(&dst.Data[i*dst.Stride+j], &addend.Data[i*addend.Stride+j], &x.values[i*depth], &x.scales[i],
					weights, scales, offsets, &w.values[min(ahead, last)], dst.Stride, addend.Stride, depth, aheadStep)
				ahead += aheadOfCall
			}
		}
	}
}

var portableInt8Tiles = []tile[int8Tile]{{1, Panel, int8TilePortable}}

func int8TilePortable(dst, addend *float32, x *uint8, xScales *float32, panel *int8, scales *float32,
	offsets *int32, _ *int8, _, _, depth, _ int) {
	inputs, weights := unsafe.Slice(x, depth), unsafe.Slice(panel, depth*Panel)
	sums := [Panel]int32(unsafe.Slice(offsets, Panel))
	for k := 0; k < depth; k += quad {
		a, b, c, d := int32(inputs[k]), int32(inputs[k+1]), int32(inputs[k+2]), int32(inputs[k+3])
		step := (*[Panel * quad]int8)(weights[k*Panel:])
		for j := range sums {
			sums[j] += a*int32(step[quad*j]) + b*int32(step[quad*j+1]) + c*int32(step[quad*j+2]) + d*int32(step[quad*j+3])
		}
	}
	out, base, scale := unsafe.Slice(dst, Panel), unsafe.Slice(addend, Panel), unsafe.Slice(scales, Panel)
	for j, sum := range sums {
		out[j] = float32(float32(sum)*scale[j]**xScales) + base[j]
	}
}
