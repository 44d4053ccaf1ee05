#!/usr/bin/env bash
# Rebuilds the built-in model from the corpora, and fits the accurate one to it. See docs/model.md.
# usage: tools/rebuild.sh DATA WORK [words|syntax|attribution|explicit|index|implicit|accurate]
set -euo pipefail
[ $# -ge 2 ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
mkdir -p "$2"
data=$(realpath "$1") work=$(realpath "$2") first=${3:-words}
cd "$(dirname "$0")/.."
parts=parser/builtin
treebanks=("$data/gdtb/train/conllu" "$data/ewt/train.conllu.gz")

# Each step runs a fresh build, which has the parts that the steps before it wrote.
hence() { go run . "$@"; }

words() {
	hence cluster "$data"/text/*.jsonl.gz -o "$work/clusters.tsv"
	go run ./tools/words tokenise "$data"/text/*.jsonl.gz >"$work/corpus.txt"
	fasttext skipgram -input "$work/corpus.txt" -output "$work/vectors" -dim 300 -maxn 0 -bucket 0 \
		-epoch 4 -neg 5 -t 1e-4 -minCount 10 -thread 2
	go run ./tools/words build "$work/clusters.tsv" "$work/vectors.vec" >"$work/words.bin"
	cp "$work/words.bin" $parts/
}

syntax() {
	local vocabulary=()
	[ ! -f "$work/vectors.vec" ] || vocabulary=(--vocabulary "$work/vectors.vec")
	go run ./tools/syntax train --epochs 60 "${vocabulary[@]}" -o "$work/syntax.bin" "${treebanks[@]}"
	local source prose=()
	for source in 18f-blog 911report fiction oanc-books oanc-slate openstax speeches wikinews wikipedia; do
		prose+=(--prose "$data/text/$source-00.jsonl.gz")
	done
	go run ./tools/syntax transcripts --model "$work/syntax.bin" "${prose[@]}" -o $parts/syntax.bin "${treebanks[@]}"
	rm -f "$work/crossval.conllu"
}

attribution() { go run ./tools/attribution "$data/gdtb/train" "$data/gdtb/dev" internal/attribution/attribution.bin; }

# train FLAG... writes $work/model.hence.
train() {
	hence train "$data/gdtb/train" --relations relations-pdtb3.json --dev "$data/gdtb/dev" \
		--converted --credit "GDTB, training set (Liu et al. 2024), on GUM v11 (Zeldes 2017 and the GUM annotators)" \
		--licence "annotations CC BY 4.0; texts CC BY, BY-SA or BY-NC-SA by genre" -o "$work/model.hence" "$@"
}

# The explicit stages do not read the index, so training again after it changes only the implicit senses.
explicit() {
	[ -f "$work/crossval.conllu" ] || go run ./tools/syntax crossval --epochs 5 -o "$work/crossval.conllu" "${treebanks[@]}"
	train --parses "$work/crossval.conllu"
	unzip -oqDD "$work/model.hence" -d $parts
}
implicit() { explicit; }

accurate() {
	hence download --encoder roberta-base
	train --encoder roberta-base --epochs 0 --stages builtin
	unzip -oqDD "$work/model.hence" manifest.json -d parser/accurate
}

index() {
	hence index "$data"/text/*.jsonl.gz -o "$work/prose.index"
	hence index --distil "$work/prose.index" -o $parts/votes.bin
}

started=
for step in words syntax attribution explicit index implicit accurate; do
	[ "$step" != "$first" ] || started=yes
	[ -z "$started" ] || { echo "== $step" >&2; $step; }
done
[ -n "$started" ] || { echo "unknown step $first" >&2; exit 2; }
