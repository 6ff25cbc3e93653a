"""Natural logic: polarity marks, what words and quantifiers imply, and a prover."""

from .calculus.relations import Relation as Relation
from .frontend.analysis import polarities as polarities
from .knowledge.fact_files import read_facts as read_facts
from .knowledge.facts import Fact as Fact
from .knowledge.terms import Knowledge as Knowledge
from .prover import Prover as Prover
from .search.attempt import KINDS as KINDS
from .search.attempt import Attempt as Attempt
from .search.features import FEATURES as FEATURES
from .search.steps import Step as Step
