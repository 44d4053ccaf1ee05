"""Times ONNX Runtime's int8 and PyTorch's bf16 training, the peers of the benchmarks in internal/ml/transformer.

    python encoder_speed.py build MODEL FOLDER     writes each int8 build of a model
    python encoder_speed.py run FOLDER             pieces a CPU second of each build, on one thread
    python encoder_speed.py train MODEL THREADS    pieces a second of a training step

It needs torch, transformers, onnx and onnxruntime. To hold ONNX Runtime to AVX2, see avx2_only.c.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime

LENGTHS = (64, 224, 512)
BATCH, WINDOW, RANK = 4, 224, 16


def median_seconds(work: Callable[[], object], clock: Callable[[], float], rounds: int) -> float:
    work()
    times = []
    for _ in range(rounds):
        start = clock()
        work()
        times.append(clock() - start)
    return float(np.median(times))


def build(name: str, folder: Path) -> None:
    """Quantises the plain graph and the one with fused layers, in each way that the runtime offers for transformers."""
    import onnx
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model
    from transformers import AutoModel

    class Hidden(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False, attn_implementation="eager")

        def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
            return self.encoder(input_ids, attention_mask).last_hidden_state

    folder.mkdir(parents=True, exist_ok=True)
    model, ones, inputs = Hidden().eval(), torch.ones(1, 16, dtype=torch.long), ["input_ids", "attention_mask"]
    plain, fused = folder / "plain.float", folder / "fused.float"
    axes = {key: {0: "batch", 1: "length"} for key in inputs}
    torch.onnx.export(
        model, (ones * 5, ones), plain, input_names=inputs, dynamic_axes=axes, opset_version=17, dynamo=False
    )
    optimised = optimize_model(
        str(plain), "bert", model.encoder.config.num_attention_heads, model.encoder.config.hidden_size
    )
    print("fused:", {op: count for op, count in optimised.get_fused_operator_statistics().items() if count})
    optimised.save_model_to_file(str(fused))
    for graph in (plain, fused):
        for per_channel in (False, True):
            quantize_dynamic(
                onnx.load(graph, format="protobuf"),
                folder / f"{graph.stem}-{'channel' if per_channel else 'tensor'}.onnx",
                weight_type=QuantType.QInt8,
                per_channel=per_channel,
                extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
            )
        graph.unlink()


def run(folder: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    for path in sorted(folder.glob("*.onnx")):
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        for length in LENGTHS:
            pieces = np.random.default_rng(1).integers(5, 20000, (1, length))
            values = {"input_ids": pieces, "attention_mask": np.ones_like(pieces)}
            types = {"tensor(int32)": np.int32, "tensor(int64)": np.int64}
            feed = {given.name: values[given.name].astype(types[given.type]) for given in session.get_inputs()}
            seconds = median_seconds(partial(session.run, None, feed), time.process_time, rounds=9)
            print(f"{path.stem}\t{length}\t{length / seconds:.0f} pieces/s")


def train(name: str, threads: int) -> None:
    import torch
    from transformers import AutoModel

    class Adapted(torch.nn.Module):
        def __init__(self, base: torch.nn.Linear) -> None:
            super().__init__()
            self.base = base.bfloat16()
            self.down = torch.nn.Parameter(torch.randn(base.in_features, RANK) * base.in_features**-0.5)
            self.up = torch.nn.Parameter(torch.zeros(RANK, base.out_features))

        def forward(self, x: torch.Tensor) -> torch.Tensor:
            flat = x.flatten(0, 1).bfloat16()
            return torch.addmm(self.base(flat), flat @ self.down, self.up).unflatten(0, x.shape[:2])

    torch.set_num_threads(threads)
    model = AutoModel.from_pretrained(name, add_pooling_layer=False).eval().requires_grad_(False)
    for parent in list(model.encoder.modules()):
        for key, child in list(parent.named_children()):
            if isinstance(child, torch.nn.Linear):
                setattr(parent, key, Adapted(child))
    learning = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser, pieces = torch.optim.AdamW(learning, lr=1e-4, fused=True), torch.randint(5, 20000, (BATCH, WINDOW))

    def step() -> None:
        with torch.autocast("cpu", torch.bfloat16):
            hidden = model(pieces).last_hidden_state
        torch.nn.functional.cross_entropy(hidden.float().flatten(0, 1), torch.arange(WINDOW).repeat(BATCH)).backward()
        torch.nn.utils.clip_grad_norm_(learning, 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()

    print(f"{BATCH * WINDOW / median_seconds(step, time.perf_counter, rounds=5):.0f} pieces/s")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build", model_name, destination]:
            build(model_name, Path(destination))
        case ["run", builds]:
            run(Path(builds))
        case ["train", model_name, count]:
            train(model_name, int(count))
        case _:
            sys.exit(__doc__)
