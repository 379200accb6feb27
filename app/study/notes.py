"""Remarks on many fish, gathered into one sentence for each kind."""

from collections.abc import Sequence

from resources.messages import tr

NAMED = 8


def some(names: Sequence[str]) -> str:
    listed = ", ".join(names[:NAMED])
    if len(names) <= NAMED:
        return listed
    return tr("{names} and {count} more").format(names=listed, count=len(names) - NAMED)


class Notes:
    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}

    def add(self, sentence: str, name: str = "") -> None:
        """With a name, the sentence has the fields {count} and {names}."""
        self._names.setdefault(sentence, []).extend([name] if name else [])

    def sentences(self) -> list[str]:
        return [
            sentence.format(count=len(names), names=some(list(dict.fromkeys(names)))) if names else sentence
            for sentence, names in self._names.items()
        ]
