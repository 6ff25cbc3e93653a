"""Training on 100,000 pairs, the linear solver against the exact one, and `predict`'s memory."""

import argparse
import csv
import json
import random
import sys
import tempfile
from pathlib import Path

from measure import measure

import entailkit

ENTAILKIT = [sys.executable, "-m", "entailkit"]
SYSTEMS = ("aligned", "rules", "dst")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_WHEN = [f"on {day} {time}" for day in _DAYS for time in ("morning", "evening", "night")]


def write_timing_set(data, path, size):
    """SICK and SNLI, repeated with a time added, so that each copy has to be parsed anew."""
    files = data / "sick" / "SICK_train.txt", data / "snli" / "snli_1.0_dev.jsonl.gz"
    pairs = entailkit.read_labelled(*files).pairs
    rows = [
        (f"{p.premise.rstrip('. ')} {when}", f"{p.hypothesis.rstrip('. ')} {when}", p.label)
        for when in random.Random(0).sample(_WHEN, -(-size // len(pairs)))
        for p in pairs
    ]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("premise", "hypothesis", "label"), *rows[:size]])
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--only", choices=[*SYSTEMS, "predict"], action="append")
    parser.add_argument("--no-sick", action="store_true", help="skip the solvers' comparison")
    options = parser.parse_args()
    chosen, sick = options.only or [*SYSTEMS, "predict"], options.data / "sick"
    with tempfile.TemporaryDirectory() as folder:
        scratch, model = Path(folder), Path(folder) / "model"
        large = write_timing_set(options.data, scratch / "large.csv", options.pairs)
        print("| Work | Seconds | Peak MB | SICK test accuracy |\n" + "| --- " * 4 + "|")
        for system in (name for name in SYSTEMS if name in chosen):
            train = [*ENTAILKIT, "train", "--system", system, "-o", model]
            for solver in () if options.no_sick else ("exact", "linear"):
                files = sick / "SICK_train.txt", sick / "SICK_trial.txt"
                fit = measure([*train, *files, "--solver", solver], watch_workers=True)
                test = ["evaluate", sick / "SICK_test_annotated.txt", "--model", model, "--json"]
                score = measure([*ENTAILKIT, *test], watch_workers=True)
                peak = max(fit.megabytes, score.megabytes)
                print(
                    f"| `{system}`, {solver}: train and evaluate on SICK "
                    f"| {fit.seconds + score.seconds:.0f} | {peak:,.0f} "
                    f"| {100 * json.loads(score.output)['accuracy']:.1f} |",
                    flush=True,
                )
            fit = measure([*train, large], watch_workers=True)
            work = f"`{system}`: train on {options.pairs:,} pairs"
            print(f"| {work} | {fit.seconds:.0f} | {fit.megabytes:,.0f} | |", flush=True)
        for size in (options.pairs // 10, options.pairs) if "predict" in chosen else ():
            pairs = write_timing_set(options.data, scratch / "pairs.csv", size)
            command = [*ENTAILKIT, "predict", pairs, "--model", "light", "-o", scratch / "out.tsv"]
            run = measure(command, watch_workers=True)
            print(f"| `predict` on {size:,} pairs | {run.seconds:.0f} | {run.megabytes:,.0f} | |")


if __name__ == "__main__":
    main()
