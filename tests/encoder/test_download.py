import json
from pathlib import Path

import pytest

from entailkit.encoder import prepare_encoder
from entailkit.errors import EntailkitError, SetupError
from entailkit.syntax.pipeline import cached_pipeline


@pytest.mark.parametrize(
    ("models", "encoders"),
    [
        ([], ["tuned"]),
        (["light", "logic"], []),
        (["default", "hybrid", "general", "accurate"], ["tuned", "small", "large"]),
    ],
)
def test_each_model_gets_its_encoder_and_the_parser(cli, monkeypatch, models, encoders):
    monkeypatch.delenv("ENTAILKIT_MODEL", raising=False)
    result = json.loads(cli("download", *models, "--json"))
    assert result["encoders"] == {name: str(prepare_encoder(name)) for name in encoders}
    assert Path(result["parser"], "config.cfg").is_relative_to(result["cache"])
    assert Path(result["parser"], "config.cfg").is_file()


@pytest.fixture(scope="module")
def parser_folder():
    return cached_pipeline()


def test_another_encoder(cli, parser_folder, hub, cache):
    (cache / parser_folder.name).mkdir(parents=True)
    assert str(cache) in cli("download", "light", "--encoder", "maker/tiny")
    hub.requests.clear()
    assert prepare_encoder("maker/tiny").is_relative_to(cache)
    assert hub.requests == []


def test_default_does_not_fall_back(cli, cache):
    with pytest.raises(SetupError, match="HF_HUB_OFFLINE"):
        cli("download", "default")


def test_an_unknown_model_is_refused_before_any_download(cli, cache):
    with pytest.raises(EntailkitError, match="shipped models are general"):
        cli("download", "general", "acurate")
    assert not cache.exists()
