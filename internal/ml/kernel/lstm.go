package kernel

// tanh is a Padé approximant, within 0.001 of the real function.
func tanh(x float32) float32 {
	const limit = 3.6
	if !(x < limit) { // NaN too, as in the assembly
		x = limit
	}
	x = max(x, -limit)
	square := float32(x * x)
	return x * (float32((square+105)*square) + 945) / (float32((float32(square*15)+420)*square) + 945)
}

func sigmoid(x float32) float32 { return float32(tanh(x*0.5)*0.5) + 0.5 }

// Cell is one step of an LSTM whose input gate is one minus its forget gate.
// gates holds the forget gates, the candidates and the output gates, each as
// long as out, and is left holding their activations. The memory goes from
// before to after, which may be the same slice.
func Cell(out, after, before, gates []float32) {
	n := len(out)
	if useAVX2 {
		cellSIMD(first(out, n), first(after, n), first(before, n), first(gates, 3*n), n)
		return
	}
	for i := range out {
		forget, candidate, output := sigmoid(gates[i]), tanh(gates[n+i]), sigmoid(gates[2*n+i])
		gates[i], gates[n+i], gates[2*n+i] = forget, candidate, output
		after[i] = float32((before[i]-candidate)*forget) + candidate
		out[i] = after[i] * output
	}
}

// CellBackward replaces the activations in gates by the gradients of their
// inputs. dMemory goes from the gradient of the memory after to that before.
func CellBackward(gates, dMemory, dOut, after, before []float32) {
	n := len(dOut)
	forgets, candidates, outputs := gates[:n], gates[n:][:n], gates[2*n:][:n]
	dMemory, after, before = dMemory[:n], after[:n], before[:n]
	for i, dy := range dOut {
		forget, candidate, output := forgets[i], candidates[i], outputs[i]
		dy *= output
		dAfter := dMemory[i] + dy
		dMemory[i] = dAfter * forget
		dCandidate := dAfter - dMemory[i]
		forgets[i] = dCandidate * forget * (before[i] - candidate)
		candidates[i] = dCandidate * (1 - candidate*candidate)
		outputs[i] = dy * after[i] * (1 - output)
	}
}
