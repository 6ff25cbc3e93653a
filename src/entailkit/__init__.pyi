"""Decide whether one word, phrase or sentence entails another, and see why."""

from ._version import __version__ as __version__
from .datasets.pairs import Pair as Pair
from .datasets.reader import read_labelled as read_labelled
from .datasets.reader import read_pairs as read_pairs
from .documents.comparison.changes import diff as diff
from .documents.comparison.conflicts import conflicts as conflicts
from .documents.comparison.results import Conflicts as Conflicts
from .documents.comparison.results import Diff as Diff
from .documents.results import Verification as Verification
from .documents.verification import verify as verify
from .errors import EntailkitError as EntailkitError
from .evaluation.comparison import Comparison as Comparison
from .evaluation.comparison import compare as compare
from .evaluation.scoring import Evaluation as Evaluation
from .evaluation.scoring import evaluate as evaluate
from .recognizers.api import check as check
from .recognizers.api import predict as predict
from .recognizers.model import Model as Model
from .recognizers.model import load_model as load_model
from .recognizers.sentences.options import TrainingOptions as TrainingOptions
from .recognizers.streaming import Prediction as Prediction
from .recognizers.trainer import train as train
from .recognizers.verdict import Explanation as Explanation
from .recognizers.verdict import Verdict as Verdict
