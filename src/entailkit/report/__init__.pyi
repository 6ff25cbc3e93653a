"""Results for people: terminal tables, HTML pages and plots."""

from .claim_page import write_verification_page as write_verification_page
from .pages import write_evaluation_page as write_evaluation_page
from .pages import write_verdict_page as write_verdict_page
from .reproduction import write_report as write_report
