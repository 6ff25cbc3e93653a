"""What a program written against release 8ab75bd may rely on is still there.

The two fixtures were written by running this file with that release's source on the path:
`python tests/test_compatibility.py surface`, and `... labels SICK_trial.txt`.
"""

import ast
import contextlib
import importlib
import inspect
import json
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import entailkit
from entailkit.cli.app import app

FIXTURES = Path(__file__).parent / "fixtures"
MODULES = ["entailkit"] + [
    f"entailkit.{name}"
    for name in (
        *("errors", "syntax", "lexicon", "kernels", "logic", "space", "datasets", "report"),
        *("recognizers.lexical", "evaluation.thesis", "evaluation.reproduction"),
    )
]
SYSTEMS = ["aligned", "default", "dst", "logic", "rules"]
PAIRS = """premise\thypothesis\tlabel\tgroup
A tall man is riding a horse\tA man is riding a horse\tentailment\ta
A girl is opening a door\tNo girl is opening a door\tcontradiction\ta
A cook is peeling an onion\tA sailor is painting a fence\tneutral\tb
"""
PROVED = ["No animal is sleeping", "No dog is sleeping"]
GUESSED = ["A cook is peeling an onion", "A cook is slicing a large onion slowly"]
STORED = ["--model", str(FIXTURES / "models-v1" / "default")]
SPACE = str(FIXTURES / "space-v1")
COMMANDS = {
    "check words": ["check", "dog", "animal", "--explain", "--json"],
    "check proof": ["check", *PROVED, *STORED, "--explain", "--json"],
    "check guess": ["check", *GUESSED, *STORED, "--explain", "--json"],
    "predict": ["predict", "pairs.tsv", *STORED, "--format", "jsonl"],
    "evaluate": ["evaluate", "pairs.tsv", *STORED, "--by", "group", "--json"],
    "compare": ["compare", "predicted.tsv", "predicted.tsv", "--json"],
    "rules": ["rules", STORED[1], "--json"],
    "train": ["train", "many.tsv", "--system", "aligned", "-o", "model", "--json"],
    "space info": ["space", "info", "--json"],
    "space neighbours": ["space", "neighbours", "dog", "--json"],
    "space similarity": ["space", "similarity", "dog", "cat", "--json"],
    "space compose": ["space", "compose", "purple elephants", "--json"],
    "space evaluate": ["space", "evaluate", "ratings.txt", "--json"],
    "space export": ["space", "export", SPACE, "--format", "word2vec", "-o", "v.txt", "--json"],
}


def parameters(function):
    """Each parameter's name, kind, and default if it is a plain value."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    plain = (str, int, float, type(None))
    return [
        [p.name, p.kind.name, "required"]
        if p.default is p.empty
        else [p.name, p.kind.name, repr(p.default) if isinstance(p.default, plain) else "optional"]
        for p in found
    ]


def assigned_to_self(cls):
    with contextlib.suppress(OSError):
        for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
            stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if stored and getattr(node.value, "id", "") == "self":
                yield node.attr


def attributes(cls):
    names = set(getattr(cls, "_fields", ()))
    for base in cls.__mro__:
        if base.__module__.startswith("entailkit"):
            names |= {*vars(base), *inspect.get_annotations(base), *assigned_to_self(base)}
    operators = {"__len__", "__iter__", "__contains__", "__getitem__", "__call__", "__add__"}
    return sorted(name for name in names if not name.startswith("_") or name in operators)


def public_objects():
    """The public names, and the types that are reached only through results."""
    for module in map(importlib.import_module, MODULES):
        yield from ((f"{module.__name__}.{n}", getattr(module, n)) for n in module.__all__)
    why = entailkit.check(*PROVED, model=STORED[1], explain=True).explanation
    for part in ("premise", "links", "steps"):
        yield f"Explanation.{part}[0]", type(getattr(why, part)[0])
    why = entailkit.check(*GUESSED, model=STORED[1], explain=True).explanation
    yield "Explanation.evidence[0]", type(why.evidence[0])


def python_surface():
    surface = {}
    for name, value in public_objects():
        surface[name] = parameters(value) if callable(value) else []
        for attribute in attributes(value) if inspect.isclass(value) else ():
            member = getattr(value, attribute, None)
            surface[f"{name}.{attribute}"] = parameters(member) if inspect.isroutine(member) else []
    return surface


def command_surface(command=None, name="entailkit"):
    """For each command, its flags, and its arguments by place."""
    command = command or typer.main.get_command(app)
    words = []
    for place, parameter in enumerate(p for p in command.params if p.opts[0][0] != "-"):
        words.append(f"argument {place + 1}" + "..." * (parameter.nargs == -1))
    for parameter in (p for p in command.params if p.opts[0][0] == "-"):
        words += parameter.opts + parameter.secondary_opts
    surface = {name: sorted(words)}
    for child, subcommand in getattr(command, "commands", {}).items():
        surface |= command_surface(subcommand, f"{name} {child}")
    return surface


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            key = "*" if path.endswith(".by_basis") else key
            yield f"{path}.{key}"
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from key_paths(inner, f"{path}[]")


def json_surface():
    def output(arguments):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.JSONDecoder().raw_decode(result.stdout or "{}")[0]

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        header, rows = PAIRS.split("\n", 1)
        Path("pairs.tsv").write_text(PAIRS)
        Path("many.tsv").write_text(f"{header}\n{rows * 6}")
        Path("ratings.txt").write_text("dog cat 9\ndog car 1\ncar truck 8\n")
        output(["predict", "pairs.tsv", *STORED, "-o", "predicted.tsv"])
        return {name: sorted(set(key_paths(output(words)))) for name, words in COMMANDS.items()}


def sick_labels(system, file):
    pairs = [(pair.premise, pair.hypothesis) for pair in entailkit.read_pairs(file)]
    model = entailkit.load_model(FIXTURES / "models-v1" / system)
    return "".join(verdict.label[0] for verdict in model.check_all(pairs))


def broken_calls(old, new):
    """The old parameters that a call can no longer pass, or leave out, as it did."""
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR"):
            if kind not in [each[1] for each in new]:
                yield name
        elif name not in by_name:
            yield name
        else:
            new_place, new_kind, new_default = by_name[name]
            moved = kind != "KEYWORD_ONLY" and (new_place, new_kind) != (place, kind)
            # None stands for "as before, unless the environment says otherwise".
            if moved or (default != "required" and new_default not in (default, "None")):
                yield name
    known = {name for name, _, _ in old}
    for name, kind, default in new if old else ():
        if name not in known and default == "required" and not kind.startswith("VAR"):
            yield name


@pytest.fixture(scope="module")
def release():
    return json.loads((FIXTURES / "release-8ab75bd.json").read_text(encoding="utf-8"))


def lost(old, new):
    return [f"{k}: {w}" for k, words in old.items() for w in words if w not in new.get(k, ())]


def test_public_names_and_signatures_remain(release):
    now = python_surface()
    assert [name for name in release["python"] if name not in now] == []
    calls = {name: list(broken_calls(old, now[name])) for name, old in release["python"].items()}
    assert {name: broken for name, broken in calls.items() if broken} == {}


def test_commands_and_flags_remain(release):
    now = command_surface()
    assert release["commands"].keys() <= now.keys()
    assert lost(release["commands"], now) == []


def test_json_keys_remain(release):
    assert lost(release["json"], json_surface()) == []


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, []),
        (lambda a, c=2, b=1: 0, ["b"]),
        (lambda a, *, b=1: 0, ["b"]),
        (lambda a, b=2: 0, ["b"]),
        (lambda x, b=1: 0, ["a", "x"]),
        (lambda a, b=1, *, c: 0, ["c"]),
    ],
)
def test_a_changed_signature_is_noticed(new, broken):
    assert list(broken_calls(parameters(lambda a, b=1: 0), parameters(new))) == broken


@pytest.mark.parametrize("system", SYSTEMS)
def test_stored_models_keep_their_labels_on_sick_trial(public_data, system):
    then = json.loads((FIXTURES / "release-8ab75bd-labels.json").read_text())[system]
    now = sick_labels(system, public_data / "sick" / "SICK_trial.txt")
    assert sum(a == b for a, b in zip(then, now, strict=True)) / len(then) >= 0.97


def _json_lines(table):
    rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())
    return "{\n" + ",\n".join(rows) + "\n}"


if __name__ == "__main__":
    if sys.argv[1] == "labels":
        print(_json_lines({system: sick_labels(system, sys.argv[2]) for system in SYSTEMS}))
    else:
        parts = {"python": python_surface(), "commands": command_surface(), "json": json_surface()}
        print("{" + ",\n".join(f'"{k}": {_json_lines(v)}' for k, v in parts.items()) + "}")
