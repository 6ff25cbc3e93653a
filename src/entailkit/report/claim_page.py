"""The page of a verification. Its script and styles also draw the service's page."""

from __future__ import annotations

import base64
import hashlib
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from entailkit._io.files import StrPath, write_whole
from entailkit.documents.formats import Source
from entailkit.documents.results import Verification
from entailkit.report.claims import summary
from entailkit.report.pages import render_page

SCRIPTS, STYLES = ("dom.js", "claims.js"), ("base.css", "claims.css")


def asset(*names: str) -> str:
    folder = files("entailkit.report") / "static"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


def _allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def source_data(source: Source) -> dict[str, Any]:
    return {"name": source.name, "text": source.text}


def scripted_page(template: str, title: str, script: str, style: str, **content: Any) -> str:
    """A page that may run this one script and style, and load nothing."""
    policy = f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}"
    return render_page(
        template, title, policy=policy, script=Markup(script), style=Markup(style), **content
    )


def verification_page(result: Verification | None) -> str:
    """Without a result, the data is `null`, for a browser to fill in."""
    script, style = asset(*SCRIPTS, "report.js"), asset(*STYLES)
    data = result and result.to_dict() | {
        "answer": result.answer,
        "sources": list(map(source_data, result.sources)),
    }
    return scripted_page(
        "verification.html",
        "Claims and their sources",
        script,
        style,
        data=data,
        result=result,
        summary=result and summary(result),
    )


def write_verification_page(path: StrPath, result: Verification) -> None:
    """Write one file that shows the answer beside its sources, which it holds whole."""
    page = verification_page(result)
    with write_whole(path) as file:
        file.write(page)
