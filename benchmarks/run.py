"""Time each piece of work beside its peer, and print the table of docs/performance.md."""

import argparse
import json
import math
import sys
import tempfile
from functools import cache
from pathlib import Path

from measure import measure

GROUPS = ("predict", "kernels", "lexicon", "startup")
ENTAILKIT = [sys.executable, "-m", "entailkit"]


def row(work, ours, peer, ratio, megabytes):
    memory = " / ".join(f"{value:,.0f}" for value in megabytes)
    print(f"| {work} | {ours} | {peer} | {ratio} | {memory} |", flush=True)


class Bench:
    def __init__(self, options, scratch):
        self.options, self.scratch = options, scratch
        self.job = cache(self._job)

    def _job(self, words, cores=1, repeats=None):
        """The best of some runs: other work on the machine can only slow one down."""
        script = Path(__file__).with_name("jobs.py")
        command = [sys.executable, script, self.options.data, self.scratch, *words.split("|")]
        runs = [measure(command, cores) for _ in range(repeats or self.options.repeats)]
        results = [json.loads(run.output.splitlines()[-1]) | {"MB": run.megabytes} for run in runs]
        return max(results, key=lambda result: result["rate"])

    def against(self, work, unit, ours, peer_name, peer):
        if ours["total"] is not None and not math.isclose(
            ours["total"], peer["total"], rel_tol=1e-3
        ):
            sys.exit(f"{work}: the results differ: {ours['total']} and {peer['total']}")
        rates = [f"{side['rate']:,.0f} {unit}/s" for side in (ours, peer)]
        ratio = f"{ours['rate'] / peer['rate']:.2f}×"
        row(work, rates[0], f"{peer_name}: {rates[1]}", ratio, [ours["MB"], peer["MB"]])

    def predict(self):
        for name, title in (("sick", "SICK test"), ("rte", "RTE-2 test")):
            for cores, label in ((1, "one core"), (2, "two cores")):
                peer = self.job(f"cross_encoder|{name}", cores, 1)
                ours = self.job(f"predict|{name}", cores)
                self.against(f"`predict`, {title}, {label}", "pairs", ours, "cross-encoder", peer)
        two, one = self.job("predict|sick", 2), self.job("predict|sick", 1)
        self.against("`predict`, SICK test, two cores", "pairs", two, "one core", one)
        long, usual = self.job("predict_long|10"), self.job("predict_long|1")
        self.against("`predict`, premises ten times as long", "pairs", long, "usual ones", usual)

    def kernels(self):
        for name, title in (("subset", "Subset-tree"), ("smoothed", "Smoothed"), ("rules", "FR")):
            one, work = self.job(f"gram|{name}"), f"{title} Gram matrix"
            self.against(work, "pairs", one, "plain loop", self.job(f"plain_gram|{name}", 1, 1))
            self.against(
                f"{work}, two cores", "pairs", self.job(f"gram|{name}", 2), "one core", one
            )
        for operator in ("product", "convolution"):
            ours, peer = self.job(f"distributed|{operator}"), self.job("plain_distributed")
            self.against(f"Distributed trees, {operator}", "trees", ours, "NumPy FFT", peer)

    def lexicon(self):
        peer = self.job(f"nltk_jiang_conrath|{self.options.wordnet}", 1, 1)
        self.against("Jiang-Conrath", "pairs", self.job("jiang_conrath"), "NLTK", peer)

    def startup(self):
        def best(command):
            return min(measure(command) for _ in range(5))

        python = "bare Python", best([sys.executable, "-c", "pass"])
        load = "from entailkit.syntax.pipeline import load_pipeline; load_pipeline()"
        spacy = "loading spaCy", best([sys.executable, "-c", load])
        sentences = ["check", "A man is playing a guitar", "A woman is cooking dinner"]
        for work, arguments, (peer_name, peer) in (
            ("`--help`", ["--help"], python),
            ("`check dog animal`", ["check", "dog", "animal"], python),
            ("`check` on sentences", sentences, spacy),
        ):
            ours = best([*ENTAILKIT, *arguments])
            extra = f"+{ours.seconds - peer.seconds:.2f} s"
            times = f"{ours.seconds:.2f} s", f"{peer_name}: {peer.seconds:.2f} s"
            row(work, *times, extra, [ours.megabytes, peer.megabytes])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the public data sets")
    parser.add_argument("--wordnet", default="/usr/share/wordnet", help="a dict folder, for NLTK")
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--only", choices=GROUPS, action="append")
    options = parser.parse_args()
    print("| Work | entailkit | Peer | Ratio | Peak MB, ours / peer |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for group in options.only or GROUPS:
            getattr(bench, group)()


if __name__ == "__main__":
    main()
