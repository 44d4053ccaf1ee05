"""PyTorch's results, which the tests of internal/ml/transformer compare with.

    python3 encoder.py fixtures internal/ml/transformer/testdata
    python3 encoder.py hidden FOLDER TEXT_FILE OUT.safetensors

The first makes a tiny BERT and a tiny RoBERTa with random weights, each with its hidden
states, masked-word scores and adapter gradients. The second runs a published encoder on
the beginning of a text.
"""

import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.func import functional_call
from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM, AutoTokenizer

HIDDEN, INTERMEDIATE, VOCABULARY, LAYERS, RANK, LENGTH = 32, 64, 608, 2, 4, 21

# hence has one adapter on the queries, keys and values together.
ADAPTED = {
    "qkv": [f"attention.self.{name}" for name in ("query", "key", "value")],
    "out": ["attention.output.dense"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
}


def make_fixture(family: str, folder: Path) -> None:
    """Writes a model, and what it gives under random adapters, with the sum of the masked-word losses as the loss."""
    torch.manual_seed(1)
    config = AutoConfig.for_model(
        family,
        vocab_size=VOCABULARY,
        hidden_size=HIDDEN,
        intermediate_size=INTERMEDIATE,
        num_hidden_layers=LAYERS,
        num_attention_heads=2,
        max_position_embeddings=130,
    )
    model = AutoModelForMaskedLM.from_config(config).eval().requires_grad_(False)
    for name, values in model.named_parameters():
        values.normal_(1.0 if name.lower().endswith("norm.weight") else 0.0, 0.2)
    model.save_pretrained(folder)

    adapters: dict[str, Tensor] = {}
    weights: dict[str, Tensor] = {}
    for layer in range(LAYERS):
        for short, modules in ADAPTED.items():
            names = [f"{family}.encoder.layer.{layer}.{module}.weight" for module in modules]
            frozen = torch.cat([model.get_parameter(name) for name in names])
            down = adapters[f"layer{layer}.{short}.down"] = (0.2 * torch.randn(frozen.shape[1], RANK)).requires_grad_()
            up = adapters[f"layer{layer}.{short}.up"] = (0.2 * torch.randn(RANK, frozen.shape[0])).requires_grad_()
            weights.update(zip(names, (frozen + (down @ up).T).chunk(len(names)), strict=True))

    pieces = torch.randint(2, VOCABULARY, (1, LENGTH))
    output = functional_call(model, weights, (pieces,), {"output_hidden_states": True})
    torch.nn.functional.cross_entropy(output.logits[0], pieces[0], reduction="sum").backward()
    results = {"pieces": pieces.float(), "hidden": output.hidden_states[-1][0], "scores": output.logits[0], **adapters}
    results.update({f"{name}.gradient": values.grad for name, values in adapters.items()})
    save_file(results, folder / "reference.safetensors")


def write_hidden_states(folder: str, text_file: str, out: str) -> None:
    """Writes the first 224 pieces of a text, and the last layer's states."""
    text = Path(text_file).read_text(encoding="utf-8")
    pieces = AutoTokenizer.from_pretrained(folder)(text, truncation=True, max_length=224, return_tensors="pt").input_ids
    with torch.no_grad():
        hidden = AutoModel.from_pretrained(folder)(pieces).last_hidden_state[0]
    save_file({"pieces": pieces.float(), "hidden": hidden}, out)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["fixtures", parent]:
            for name in ("bert", "roberta"):
                make_fixture(name, Path(parent, name))
        case ["hidden", model_folder, source, destination]:
            write_hidden_states(model_folder, source, destination)
        case _:
            sys.exit(__doc__)
