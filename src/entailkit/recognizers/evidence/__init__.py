"""Sources of evidence: each looks at parsed pairs, and says what it finds."""

from entailkit.recognizers.evidence.base import EvidenceSource, Finding

__all__ = ["EvidenceSource", "Finding"]
