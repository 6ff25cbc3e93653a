"""NLI cross-encoders: DeBERTa-v3 in int8 on onnxruntime, and other architectures under torch."""

from entailkit.encoder.loading import load_encoder, prepare_encoder
from entailkit.encoder.scoring import Encoder

__all__ = ["Encoder", "load_encoder", "prepare_encoder"]
