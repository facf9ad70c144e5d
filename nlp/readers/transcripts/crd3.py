"""The JSON of the CRD3 data set: `TURNS`, each with its speakers' `NAMES` and its `UTTERANCES`."""

from pydantic import BaseModel, Field, ValidationError

from nlp.errors import ReadError
from nlp.readers.files import File
from nlp.readers.printable import printable
from nlp.readers.utterances import Utterance, voice_of


class _Turn(BaseModel):
    names: list[str] = Field(alias="NAMES")
    utterances: list[str] = Field(alias="UTTERANCES")


def recognises(file: File) -> bool:
    return file.suffix == ".json" and isinstance(file.json, dict) and isinstance(file.json.get("TURNS"), list)


def utterances(file: File) -> list[Utterance]:
    """Its `METADATA` is what others wrote about the game, and is left out."""
    found = []
    for number, raw in enumerate(file.json["TURNS"], 1):
        try:
            turn = _Turn.model_validate(raw)
        except ValidationError:
            raise ReadError(f"{file.name}, turn {number}: NAMES and UTTERANCES must each be a list of texts.") from None
        speaker, text = (
            " ".join(printable(each).split()) for each in (" and ".join(turn.names), " ".join(turn.utterances))
        )
        found.append(Utterance(speaker or None, text, f"turn {number}", voice=voice_of(speaker)))
    return found
