"""Whether a clause obliges, advises, permits or only states, however that is worded."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from entailkit.documents.comparison.values import spelled
from entailkit.logic.calculus.modality import MAY, MUST, SHOULD
from entailkit.logic.english.modals import AUXILIARIES, NEED_A_VERB, PARTICIPLES
from entailkit.syntax.document import Token

STATES = 0
_NAMES = {MUST: "must", SHOULD: "should", MAY: "may", STATES: "does"}
_NOT = r"(?:not|n't|never|no longer|at no time|under no circumstances|in no event)"
_ASIDE = r"(?: (?:also|always|only|strictly|hereby|still|expressly))?"
_MODALS = {word: modality.force for word, modality in AUXILIARIES.items()}
_MODALS |= {"ca": MAY, "cannot": MAY, "sha": MUST, "ought": SHOULD}
_MODALS |= dict.fromkeys(("will", "wo", "'ll"), STATES)
_PARTICIPLES = PARTICIPLES | {"able": (MAY, False), "unable": (MUST, True)}
_PARTICIPLES |= dict.fromkeys(("needed", "essential"), (MUST, False))
_PARTICIPLES |= {"unnecessary": (MAY, True), "exempt": (MAY, True)}
_AUXILIARY = rf"(?:(?:do|does|will|shall) (?:(?P<outer>{_NOT}) )?)?"
_PATTERNS = {
    name: re.compile(rf"(?<!\S){pattern}(?!\S)")
    for name, pattern in {
        "participle": rf"(?:(?:shall|will|must)(?: (?P<early>{_NOT}))? be|is|are|'re){_ASIDE}"
        rf"(?: (?P<outer>{_NOT}))?{_ASIDE} (?P<word>{'|'.join(_PARTICIPLES)})"
        rf"(?: (?P<inner>{_NOT})(?= to))?(?P<verb> to(?! (?:the|an?|all|any) )| from(?= \w+ing))?",
        "right": rf"{_AUXILIARY}(?:ha(?:ve|s)|reserves?|retains?) (?:the|(?P<early>no)) right to",
        "duty": rf"{_AUXILIARY}(?:ha(?:ve|s)|needs?|(?:ha(?:ve|s)|is under|are under) "
        r"(?:an|the|(?P<early>no)) (?:obligation|duty)) to",
        "choice": r"(?:may|can|(?:is|are) (?:free|allowed|permitted|entitled) to) "
        r"(?:(?:choose|decide) (?:whether(?: or not)?|not) to"
        r"|opt out of|(?:decline|refuse) to|skip)",
        "refraining": r"(?:shall|must|will|agrees? to) (?P<inner>refrain|abstain) from",
        "needless": rf"need (?P<outer>{_NOT})",
        "no need": r"there (?:is|shall be) (?P<early>no) (?:need|obligation|requirement) to",
        "promise": rf"(?:agree|undertake|covenant)s?(?: (?P<inner>{_NOT}))? to"
        rf"(?: (?P<late>{_NOT}))?",
        "charge": rf"(?:is|are|shall be|will be)(?: (?P<outer>{_NOT}))? responsible for(?= \w+ing)",
        "need": rf"{_AUXILIARY}(?P<word>(?:require|need)s?)(?: (?P<early>no)(?! (?:more|less) ))?",
        "modal": rf"(?P<word>{'|'.join(_MODALS)}){_ASIDE}(?: (?P<inner>{_NOT})"
        r"(?! (?:more|less|later|fewer|earlier|than|only) ))?(?:(?<=ought) to|(?<=ought not) to)?",
    }.items()
}


class Force(NamedTuple):
    """A `level` over a predicate, outside its negation: "need not" is MAY over a negated one.

    It is worded by the tokens from `first` to `end`. `shade` tells "might" and "did" from the rest.
    """

    level: int
    negated: bool
    first: int
    end: int
    shade: str = ""
    verbless: bool = False

    @property
    def name(self) -> str:
        if self.level == MAY and self.negated:
            return "need not"
        return f"{self.shade or _NAMES[self.level]}{' not' * self.negated}"

    def denied(self) -> Force:
        level = -self.level if abs(self.level) == MUST else self.level
        return self._replace(level=level, negated=not self.negated)

    def excludes(self, other: Force) -> bool:
        """Whether one predicate cannot be under both."""
        if self.negated == other.negated or self.shade != other.shade:
            return False
        weaker, stronger = sorted((self, other), key=lambda force: force.level)
        if weaker.level != MAY:
            return True
        return stronger.level == MUST or (stronger.level == STATES and stronger.negated)


def _read(kind: str, found: re.Match[str], tokens: Sequence[Token], span: range) -> Force | None:
    parts = found.groupdict()
    word = parts.get("word", "")
    force = Force(MUST, bool(parts.get("inner") or parts.get("late")), span.start, span.stop)
    if kind == "modal":
        if tokens[span.start].tag != "MD" and word not in ("cannot", "shall", "must", "ought"):
            return None
        force = force._replace(level=_MODALS[word], shade=word * (word in ("might", "could")))
        if word in ("will", "wo", "'ll"):
            return force._replace(shade="will")
        if force.level == MAY and (force.negated or word == "cannot"):
            return force._replace(negated=False).denied()
    elif kind == "participle":
        if not parts["verb"] and word in NEED_A_VERB | {"able", "unable", "exempt"}:
            return None
        level, negated = _PARTICIPLES[word]
        # In "a permit is required to dig", it is not the permit that digs.
        force = Force(level, negated != force.negated, span.start, span.stop, "", not parts["verb"])
    elif kind == "need" and not any(tokens[at].pos == "VERB" for at in span):
        return None
    elif kind in ("right", "choice"):
        force = force._replace(level=MAY, negated=kind == "choice")
    return force.denied() if parts.get("outer") or parts.get("early") else force


def find_forces(tokens: Sequence[Token]) -> Iterator[Force]:
    """Each wording of a duty, a permission or a ban, from left to right."""
    text, places = spelled(tokens)
    found = []
    for kind, pattern in _PATTERNS.items():
        for match in pattern.finditer(text):
            span = range(places[match.start()], places[match.end()])
            if force := _read(kind, match, tokens, span):
                found.append(force)
    free = 0
    for force in sorted(found, key=lambda force: (force.first, -force.end)):
        if force.first >= free:
            free = force.end
            yield force
