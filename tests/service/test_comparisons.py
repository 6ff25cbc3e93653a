import json

import pytest

import entailkit

MAY, MAY_NOT = "Guests may export data.", "Guests must not export data."


def test_the_routes_give_the_commands_json(call, engine):
    sources = [{"name": "a.txt", "text": MAY}, {"name": "b.txt", "text": MAY_NOT}]
    expected = entailkit.conflicts({"a.txt": MAY, "b.txt": MAY_NOT}, model=engine.model)
    assert expected.conflicts
    assert call("/v1/conflicts", {"sources": sources}).json == expected.to_dict()
    expected = entailkit.diff(MAY, MAY_NOT, model=engine.model)
    assert call("/v1/diff", {"old": MAY, "new": {"text": MAY_NOT}}).json == expected.to_dict()


def test_progress_comes_before_the_result(call):
    reply = call("/v1/diff", {"old": MAY, "new": MAY_NOT}, {"Accept": "application/x-ndjson"})
    first, *_, last = map(json.loads, reply.text.splitlines())
    assert first == {"event": "progress", "done": 0, "total": 1}
    assert last["result"]["counts"]["conflicting"] == 1


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/v1/conflicts", {"sources": []}, "sources"),
        ("/v1/conflicts", {"sources": [" "]}, "sources"),
        ("/v1/diff", {"old": MAY}, "new"),
        ("/v1/diff", {"old": "", "new": ""}, "old"),
        ("/v1/diff", {"old": MAY, "new": {"name": "a.json", "text": "{"}}, "new"),
    ],
)
def test_refusals_name_the_field(call, path, body, field):
    reply = call(path, body)
    assert 400 <= reply.status < 500 and reply.json["field"] == field
