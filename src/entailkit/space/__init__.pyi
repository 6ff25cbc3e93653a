"""Semantic spaces of words and phrases: building, using and exchanging them."""

from .building.build import build_space as build_space
from .building.compaction import compact_space as compact_space
from .building.extension import extend_space as extend_space
from .exchange.exporting import export_space as export_space
from .exchange.importing import import_space as import_space
from .names import QUANTIFIERS as QUANTIFIERS
from .names import phrase_name as phrase_name
from .names import split_phrase as split_phrase
from .querying.composition import compose as compose
from .querying.composition import evaluate_composition as evaluate_composition
from .querying.measures import neighbours as neighbours
from .querying.measures import similarity as similarity
from .querying.ratings import evaluate_ratings as evaluate_ratings
from .settings import SpaceSettings as SpaceSettings
from .space import Space as Space
