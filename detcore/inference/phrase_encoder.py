"""From texts to their embeddings, by CLIP's tokens and the half of OWL-ViT that reads."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

from detcore.boxes import Floats, Indices
from detcore.detectors import Card
from detcore.formats.files import quoted
from detcore.inference import owl_vit
from detcore.inference.sessions import open_session
from detcore.wording import InputError, t

_START, _END, _PADDING = "<|startoftext|>", "<|endoftext|>", "!"
# An English ending, a run of letters, one digit, or a run of other marks.
_WORD = r"'(?:[stmd]|re|ve|ll)|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"
_TEXTS_AT_ONCE = 64  # so that memory does not grow with their number


class PhraseEncoder:
    """Reads any text just as it is given, with no prompt round it."""

    def __init__(self, card: Card, *, threads: int | None = None) -> None:
        folder = owl_vit.imported(card)
        self._name = card.name
        self._tokenizer = _clip_tokenizer(folder)
        self._session = open_session(folder / owl_vit.PHRASE_GRAPH, threads)
        self.most_tokens: int = self._session.get_inputs()[0].shape[1]

    def tokens(self, text: str) -> list[int]:
        """The numbers of the text's pieces, between a start mark and an end mark."""
        return list(self._tokenizer.encode(text).ids)

    def embed(self, texts: Sequence[str]) -> Floats:
        """(texts, 512), each row of length 1. A text that is too long is refused, not cut."""
        rows = [self._padded(text) for text in texts]
        embeddings = np.empty((len(rows), self._session.get_outputs()[0].shape[1]))
        for start in range(0, len(rows), _TEXTS_AT_ONCE):
            part = slice(start, start + _TEXTS_AT_ONCE)
            embeddings[part] = self._session.run(None, {"tokens": np.stack(rows[part])})[0]
        return embeddings

    def _padded(self, text: str) -> Indices:
        tokens = self.tokens(text)
        if len(tokens) > self.most_tokens:
            raise InputError(
                t(
                    "{text} is too long for {name}: it makes {count} tokens (pieces of words), "
                    "and the most is {most}. Use fewer words.",
                    text=quoted(text),
                    name=self._name,
                    count=len(tokens),
                    most=self.most_tokens,
                )
            )
        return np.pad(np.array(tokens, dtype=np.int64), (0, self.most_tokens - len(tokens)))


def _clip_tokenizer(folder: Path) -> Tokenizer:
    files = (str(folder / name) for name in (owl_vit.VOCABULARY, owl_vit.MERGES))
    tokenizer = Tokenizer(models.BPE.from_file(*files, end_of_word_suffix="</w>"))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.Lowercase()])
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(_WORD), behavior="removed", invert=True),
            pre_tokenizers.ByteLevel(add_prefix_space=False),
        ]
    )
    # The two marks are not listed here, so a text that spells one out stays text.
    tokenizer.add_special_tokens([_PADDING])
    marks = [(mark, tokenizer.token_to_id(mark)) for mark in (_START, _END)]
    tokenizer.post_processor = processors.TemplateProcessing(
        f"{_START} $0 {_END}", special_tokens=marks
    )
    return tokenizer
