"""Relations, polarity, quantifiers, intervals and modality. No English, and no parser."""
