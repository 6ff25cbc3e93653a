"""Score `verify` on seeded samples of the public sets, and print the table of docs/verify.md."""

import argparse
from functools import lru_cache
from pathlib import Path
from statistics import mean

from entailkit import load_model
from entailkit._build.claim_sets import SAMPLE, read_rows, split_rows
from entailkit._runtime.progress import progress
from entailkit.documents import index_sources, verify

SETS = ("cases", "wice_dev", "ragtruth_dev", "contractnli_dev", "fm2_dev")
HEADER = "Set | Claims | Balanced accuracy | False accepted | Labels right | Gold cited | Cited"


@lru_cache(256)
def indexed(name, text):
    return index_sources({name: text})


def share(flags):
    flags = list(flags)
    return f"{100 * mean(flags):.1f}" if flags else ""


def cites_gold(row, passages):
    return any(p.start < end and start < p.end for p in passages for start, end in row.evidence)


def score(rows, model):
    """An answer with no claim in it counts as accepted."""
    results = [
        verify(row.claim, indexed(row.name, row.source), model=model)
        for row in progress(rows, "Verifying", len(rows), "claims")
    ]
    pairs = list(zip(rows, results, strict=True))
    accepted = {
        truth: [
            found.label in ("entailment", None) for row, found in pairs if row.supported == truth
        ]
        for truth in (True, False)
    }
    cited = [[p for claim in found.claims for p in claim.passages] for found in results]
    three_way = any(row.label == "neutral" for row in rows)
    return [
        str(len(rows)),
        f"{50 * (mean(accepted[True]) + 1 - mean(accepted[False])):.1f}",
        share(accepted[False]),
        share(found.label == row.label for row, found in pairs if three_way),
        share(
            cites_gold(row, passages)
            for row, passages in zip(rows, cited, strict=True)
            if row.supported and row.evidence
        ),
        f"{mean(map(len, cited)):.1f}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    parser.add_argument("--model", default="accurate")
    parser.add_argument("--sample", type=int, default=SAMPLE, help="claims from each set")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    options = parser.parse_args()
    model = load_model(options.model)
    print(f"| {HEADER} |\n" + "| --- " * 7 + "|")
    for name in options.sets:
        if name == "cases":
            rows = read_rows(options.data / "cases" / "claims.jsonl")
        else:
            rows = split_rows(options.data / "documents" / f"{name}.jsonl.xz")[0][: options.sample]
        print(f"| {' | '.join([name, *score(rows, model)])} |", flush=True)


if __name__ == "__main__":
    main()
