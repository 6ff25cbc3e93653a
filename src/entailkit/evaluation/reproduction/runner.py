"""The list of steps, and running those that have their data and are not yet done."""

from __future__ import annotations

import json
import re
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from entailkit._io.files import StrPath, write_whole
from entailkit._runtime.progress import log
from entailkit._version import __version__
from entailkit.errors import InputError
from entailkit.evaluation.reproduction import sentences, sources, spaces
from entailkit.evaluation.reproduction.sources import Source
from entailkit.evaluation.thesis import recover_weights, run_experiment
from entailkit.recognizers.evidence.encoder import EncoderMissingError
from entailkit.recognizers.sentences.options import TrainingOptions


@dataclass(frozen=True)
class PlannedStep:
    """Its result goes to results[section][name]. `uses` is data that it can do without."""

    section: str
    name: str
    run: Callable[[], Any]
    needs: Sequence[Source]
    uses: Sequence[Source] = ()


def _steps(
    data: Path, output: Path, seed: int, scheduler: str | None, neural: bool
) -> Iterator[PlannedStep]:
    corpus, words, space = [sources.CORPUS], [sources.NOUN_PAIRS, sources.MEN], output / "space"
    sick = [sources.SICK_TRAIN, sources.SICK_TRIAL, sources.SICK_TEST]
    exact, distributed = TrainingOptions(seed=seed), TrainingOptions(seed=seed, distributed=True)

    def experiment(name: str) -> dict[str, Any]:
        given = None if name == "quantifiers" else spaces.noun_data(data)
        folds = output / ".work" / "folds"
        return run_experiment(
            name, space=space, data=given, seed=seed, checkpoint=folds, scheduler=scheduler
        )

    yield PlannedStep(
        "spaces", "whole", partial(spaces.full_space, data, output, seed, scheduler), corpus, words
    )
    for name in ("nouns", "quantifiers", "transfer"):
        yield PlannedStep("thesis", name, partial(experiment, name), corpus, words)
    yield PlannedStep(
        "weights", "quantifiers", partial(recover_weights, space=space, seed=seed), corpus
    )
    for stride in spaces.STRIDES:
        part = partial(spaces.smaller_space, data, output, stride, seed, scheduler)
        yield PlannedStep("spaces", f"1/{stride}", part, corpus, words)
    on_sick = partial(sentences.on_sick, data)
    yield PlannedStep("half", "dst", partial(on_sick, "dst", exact), sick)
    yield PlannedStep("half", "dst, distributed", partial(on_sick, "dst", distributed), sick)
    yield PlannedStep(
        "half", "dst, corpus vectors", partial(on_sick, "dst", exact, space), sick + corpus
    )
    yield PlannedStep("half", "rules", partial(on_sick, "rules", exact, rules=True), sick)
    yield PlannedStep("half", "aligned", partial(on_sick, "aligned", exact, rules=True), sick)
    yield PlannedStep(
        "kernels", "error", partial(sentences.approximation_error, data, seed), sick[:1]
    )
    for source in sources.SENTENCE_SETS:
        file = data / source.path
        # The section "default" is that of the model that no option gives.
        models = {"logic": "logic", "light": "light", "default": "general"}
        models |= {"hybrid": "hybrid", "accurate": "accurate"} if neural else {}
        for section, model in models.items():
            yield PlannedStep(
                section, source.path, partial(sentences.shipped_on, file, model), [source]
            )
    for source in sources.SENTENCE_SETS if neural else ():
        yield PlannedStep(
            "cross-encoder",
            source.path,
            partial(sentences.encoder_on, data / source.path),
            [source],
        )


def _fingerprint(data: Path, step: PlannedStep, seed: int) -> list[Any]:
    """What a finished step must share with this run to count."""
    paths = [data / source.path for source in (*step.needs, *step.uses)]
    files = sorted(file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    sizes = [[file.relative_to(data).as_posix(), file.stat().st_size] for file in files]
    return [__version__, seed, sizes]


def _write_json(path: Path, value: Any) -> None:
    with write_whole(path) as file:
        json.dump(value, file, indent=1)


def _finished(step: PlannedStep, data: Path, output: Path, seed: int) -> dict[str, Any]:
    file = output / "steps" / (re.sub(r"\W+", "-", f"{step.section} {step.name}") + ".json")
    fingerprint = _fingerprint(data, step, seed)
    is_whole_space = (step.section, step.name) == ("spaces", "whole")
    if file.exists() and not (is_whole_space and not (output / "space").exists()):
        with suppress(ValueError, LookupError, TypeError):  # A damaged record is made again.
            if (record := json.loads(file.read_bytes()))["fingerprint"] == fingerprint:
                return record
    log.info("Running %s: %s", step.section, step.name)
    start = time.monotonic()
    record = {
        "result": step.run(),
        "seconds": round(time.monotonic() - start),
        "fingerprint": fingerprint,
    }
    _write_json(file, record)
    return json.loads(json.dumps(record))  # As a resumed run would read it.


def reproduce(
    data: StrPath,
    output: StrPath,
    *,
    seed: int = 0,
    scheduler: str | None = None,
    neural: bool = False,
) -> dict[str, Any]:
    """Run every step whose data is in `data`, and return what is written to results.json.

    A later call with the same `output` goes on from the finished steps, shards and folds.
    `neural` adds the models `hybrid` and `accurate`, and the small encoder alone.
    """
    data, output = Path(data), Path(output)
    if not data.is_dir():
        raise InputError("no such folder. Give the folder of data sets.", data)
    steps = list(_steps(data, output, seed, scheduler, neural))
    wanted = dict.fromkeys(source for step in steps for source in (*step.needs, *step.uses))
    missing = [source for source in wanted if not (data / source.path).exists()]
    for source in missing:
        log.warning("Missing %s: %s, from %s", source.path, source.name, source.home)
    if not (possible := [step for step in steps if set(step.needs).isdisjoint(missing)]):
        raise InputError("none of the data is here. Put it at the paths listed above.", data)
    results: dict[str, Any] = {"version": __version__, "seed": seed, "failed": [], "seconds": {}}
    results["missing"] = [source._asdict() for source in missing]
    for step in possible:
        title = f"{step.section}: {step.name}"
        if sources.CORPUS in step.needs and "spaces" not in results and step.name != "whole":
            continue  # The space could not be built, and that is reported.
        try:
            record = _finished(step, data, output, seed)
        except (InputError, EncoderMissingError) as error:
            log.warning("Left out %s: %s", title, error)
            results["failed"].append({"step": title, "reason": str(error)})
        else:
            results.setdefault(step.section, {})[step.name] = record["result"]
            results["seconds"][title] = record["seconds"]
    _write_json(output / "results.json", results)
    shutil.rmtree(output / ".work", ignore_errors=True)
    return results
