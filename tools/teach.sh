#!/usr/bin/env bash
# Rebuilds the accurate model's adapters. See docs/model.md.
# The last step of tools/rebuild.sh must follow. Run this again after an interrupt: it passes over what WORK holds already.
# usage: tools/teach.sh DATA WORK
set -euo pipefail
[ $# = 2 ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
mkdir -p "$2"
data=$(realpath "$1") work=$(realpath "$2")
cd "$(dirname "$0")/.."
go build -o "$work/hence" .
hence=$work/hence
teacher=FacebookAI/roberta-large

# tune NAME DATASET FLAG...
tune() {
	[ -f "$work/$1.hence" ] || "$hence" train "${@:2}" --converted --dev "$data/gdtb/dev" -o "$work/$1.hence"
}

# tune_on_gold NAME FLAG...
tune_on_gold() {
	tune "$1" "$data/gdtb/train" --relations relations-pdtb3.json "${@:2}" \
		--credit "GDTB, training set (Liu et al. 2024), on GUM v11 (Zeldes 2017 and the GUM annotators)" \
		--licence "annotations CC BY 4.0; texts CC BY, BY-SA or BY-NC-SA by genre"
}

# label MODEL DATASET WORDS
label() {
	local dataset=$work/$2
	[ -d "$dataset" ] || go run ./tools/sample -words "$3" -o "$dataset" "$data"/text/*.jsonl.gz "$data/ewt/train.conllu.gz"
	[ ! -f "$dataset/relations.json" ] || return 0
	"$hence" parse -m "$work/$1.hence" "$dataset" --conventions learned --senses pdtb3 --probabilities --min-confidence 0 \
		-o "$work/relations.json"
	mv "$work/relations.json" "$dataset"
}

"$hence" download --encoder roberta-base
"$hence" download --encoder $teacher
tune_on_gold base --encoder roberta-base --start none
tune_on_gold large --encoder $teacher --epochs 4
label large labelled-large 700000

tune taught "$work/labelled-large" --encoder roberta-base --start "$work/base.hence" --epochs 1 \
	--credit "Prose and UD English EWT, model-labelled by RoBERTa-large fine-tuned on GDTB" \
	--licence "CC BY-SA 3.0 and 4.0, CC BY 2.5 and 4.0, CC0, OANC terms, public domain in the US"
# At the full rate, the gold would undo what the teacher taught.
tune_on_gold accurate --encoder roberta-base --start "$work/taught.hence" --epochs 1 --learning-rate 0.0002
unzip -oqDD "$work/accurate.hence" adapters.bin manifest.json -d parser/accurate
