"""Tokens: guessed beforehand, and counted afterwards."""

import math
from dataclasses import dataclass

# A little under what English takes in current tokenizers. Counting bytes allows for other scripts.
_BYTES_A_TOKEN = 3.5


def tokens_in(text: str) -> int:
    """An estimate, since every model has its own tokenizer."""
    return math.ceil(len(text.encode(errors="replace")) / _BYTES_A_TOKEN)


def cut_to(text: str, tokens: int) -> str:
    return text.encode(errors="replace")[: int(tokens * _BYTES_A_TOKEN)].decode(errors="ignore")


@dataclass
class Usage:
    """A call is a request that the model answered. One that was turned away and sent again is a back-off."""

    calls: int = 0
    backoffs: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
