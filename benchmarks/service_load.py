"""Eight clients against `entailkit serve` on loopback, beside `predict` on the same pairs.

Reports throughput as a share of warm `predict`'s, latency, agreement, and the server's memory.
No pair is sent twice, so no cache helps either side.
"""

import argparse
import gc
import http.client
import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from random import Random

import psutil

import entailkit

CLIENTS, PAIRS_IN_A_LIST, WARMING = 8, 32, 50


def distinct_pairs(file, count):
    pairs = list(dict.fromkeys((p.premise, p.hypothesis) for p in entailkit.read_pairs(file)))
    if len(pairs) < count:
        sys.exit(f"{file} has {len(pairs):,} distinct pairs, and this run needs {count:,}.")
    return Random(0).sample(pairs, count)


@contextmanager
def service(model):
    command = [sys.executable, "-m", "entailkit", "serve", "--port", "0"]
    command += ["--model", model] if model else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(server.stdout.readline().rpartition(":")[2]), psutil.Process(server.pid)
        finally:
            server.terminate()


def load(port, path, bodies):
    """Send the bodies from all clients at once. Gives the replies, and the figures."""
    work, replies, waits = iter(list(enumerate(bodies))), [None] * len(bodies), []

    def client(_):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
            for number, body in work:
                sent = time.perf_counter()
                content = json.dumps(body).encode()
                connection.request("POST", path, content, {"Content-Type": "application/json"})
                response = connection.getresponse()
                reply = json.load(response)
                waits.append(time.perf_counter() - sent)
                replies[number] = reply if response.status == 200 else None

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(client, range(CLIENTS)))
    seconds = time.perf_counter() - start
    cuts = statistics.quantiles(waits * 2, n=100, method="inclusive")
    figures = {"requests": len(bodies), "failed": replies.count(None), "seconds": round(seconds, 2)}
    return replies, figures | {
        "median_ms": round(1000 * cuts[49]),
        "p99_ms": round(1000 * cuts[98]),
    }


def checks(pairs):
    return [{"premise": premise, "hypothesis": hypothesis} for premise, hypothesis in pairs]


def predicted(pairs, model):
    gc.set_threshold(100_000)  # As the command does.
    start = time.perf_counter()
    verdicts = [row.verdict for row in entailkit.predict(pairs, model=model)]
    return verdicts, time.perf_counter() - start


def compared(rows, figures, pairs, model):
    verdicts, seconds = predicted(pairs, model)
    same = sum(
        row is not None and (row["label"], row["basis"]) == (verdict.label, verdict.basis)
        for row, verdict in zip(rows, verdicts, strict=True)
    )
    return figures | {
        "same_verdicts": f"{same} of {len(pairs)}",
        "pairs_a_second": round(len(pairs) / figures["seconds"], 1),
        "predict_pairs_a_second": round(len(pairs) / seconds, 1),
        "share_of_predict": round(seconds / figures["seconds"], 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--file", type=Path, help="Default: prose/wiki_train in --data.")
    parser.add_argument("--model", help="Default: the service's own two, as it ships.")
    parser.add_argument("--pairs", type=int, default=2_000, help="Pairs for each timed route.")
    parser.add_argument("--requests", type=int, default=10_000, help="Checks in all, for memory.")
    options = parser.parse_args()
    file = options.file or options.data / "prose" / "wiki_train.jsonl.xz"
    more = max(options.requests - options.pairs, 0)
    pool = iter(distinct_pairs(file, WARMING + 2 * options.pairs + more))
    warming, single, listed, rest = (
        list(islice(pool, count)) for count in (WARMING, options.pairs, options.pairs, more)
    )
    model, report = entailkit.load_model(options.model), {}
    predicted(warming, model)
    with service(options.model) as (port, server):
        load(port, "/v1/check", checks(warming))
        rows, figures = load(port, "/v1/check", checks(single))
        memory = {f"megabytes_after_{len(single)}": server.memory_info().rss // 10**6}
        report["check"] = compared(rows, figures, single, model)
        if rest:
            memory["failed"] = load(port, "/v1/check", checks(rest))[1]["failed"]
            memory[f"megabytes_after_{options.requests}"] = server.memory_info().rss // 10**6
        lists = [listed[at : at + PAIRS_IN_A_LIST] for at in range(0, len(listed), PAIRS_IN_A_LIST)]
        replies, figures = load(port, "/v1/predict", lists)
        answered = zip(replies, lists, strict=True)
        rows = [row for reply, pairs in answered for row in reply or [None] * len(pairs)]
        report["predict"] = compared(rows, figures, listed, model)
    print(json.dumps(report | {"memory": memory}, indent=2))


if __name__ == "__main__":
    main()
