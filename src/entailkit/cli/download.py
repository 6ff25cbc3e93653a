"""`entailkit download`."""

from __future__ import annotations

from typing import Annotated

import typer

from entailkit.cli import options as o


def download(
    models: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[MODEL]...",
            help="general, accurate, hybrid, light, logic, default or a model's folder. "
            "Default: the one that other commands would use.",
            show_default=False,
        ),
    ] = None,
    encoder: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also this encoder: a Hugging Face name or a folder."),
    ] = None,
    json: o.Json = False,
) -> None:
    """Fetch what models need into a cache that can be copied to a machine with no network."""
    from entailkit._io.files import cache_folder
    from entailkit._io.tables.writing import visible
    from entailkit.encoder import prepare_encoder
    from entailkit.recognizers.model import chosen_name, load_model
    from entailkit.syntax.pipeline import cached_pipeline

    names = list(dict.fromkeys(models or [str(chosen_name(None))]))
    wanted = [load_model(name)._settings.encoder for name in names] + (encoder or [])
    encoders = {name: str(prepare_encoder(name)) for name in wanted if name}
    parser, cache = str(cached_pipeline().absolute()), str(cache_folder().absolute())
    if json:
        o.print_json({"cache": cache, "models": names, "parser": parser, "encoders": encoders})
        return
    print(visible(f"Ready: {', '.join(names + (encoder or []))}"))
    print(visible(f"Cache: {cache}"))
    print("To work with no network, copy that folder and name the copy in ENTAILKIT_CACHE.")
