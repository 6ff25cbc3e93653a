"""Results for people: terminal tables, HTML pages and plots."""

from typing import TYPE_CHECKING

from entailkit._lazy import lazy_exports

if TYPE_CHECKING:
    from entailkit.report.pages import write_evaluation_page, write_verdict_page
    from entailkit.report.reproduction import write_report

__all__ = ["write_evaluation_page", "write_report", "write_verdict_page"]
__getattr__ = lazy_exports(
    __name__,
    {"pages": ["write_evaluation_page", "write_verdict_page"], "reproduction": ["write_report"]},
)
