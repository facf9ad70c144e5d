"""Holds each item of an answer against the request, and turns its aliases back."""

from dataclasses import dataclass
from functools import partial

import regex

from nlp.names import name_key, occurs_in
from nlp.tracking import answers
from nlp.tracking.prompts import Request
from nlp.tracking.quotes import find_quote
from nlp.tracking.values import Finding, Message, Shape

_ALIAS = regex.compile(r"\b[mnk][0-9]{1,4}\b")
_ID = regex.compile(r"[a-z]{3}_[0-9a-f]{16}")
# Fewer bytes than this occur in any text, and show nothing.
_SHORTEST_QUOTE = 8


class _UnfoundedError(Exception):
    pass


def finding_of(item: answers.Item, request: Request) -> Finding | str:
    """The finding, or why there is none, in words for the model and for a keeper."""
    try:
        return _Check(request).finding(item)
    except _UnfoundedError as error:
        return str(error)


@dataclass(frozen=True)
class _Check:
    request: Request

    def finding(self, item: answers.Item) -> Finding:
        message, start, quote = self._evidence(item)
        found = partial(Finding, passage=message.passage, quote=quote, place=(message.place, start))
        found = partial(found, confidence=item.confidence)
        is_a_name = isinstance(item, answers.NewEntity | answers.OtherName)
        if len(quote.encode()) < _SHORTEST_QUOTE and not is_a_name and len(message.text) > 4 * _SHORTEST_QUOTE:
            raise _UnfoundedError("The quote is too short to show anything.")
        match item:
            case answers.NewEntity():
                return found(Shape.ENTITY, about=(self._name(item.name, message),), label=item.kind)
            case answers.OtherName():
                return found(Shape.ALIAS, about=self._about(item.entity), text=self._name(item.alias, message))
            case answers.Statement():
                about = self._about(item.subject, *filter(str.strip, item.involves))
                return found(Shape(item.kind), about=about, text=self._words(item.text))
            case answers.State():
                return found(Shape.STATE, about=self._about(item.entity), label=item.key, text=self._words(item.value))
            case answers.Relationship():
                return found(Shape.RELATIONSHIP, about=self._about(item.subject, item.object), label=item.type)
            case answers.Move():
                return found(Shape.MOVE, about=self._about(item.entity, item.into))
        assert isinstance(item, answers.Ending)
        if (claim := self.request.claims.get(item.claim.strip().lower())) is None:
            raise _UnfoundedError(f"“{item.claim}” is not the alias of anything in canon.")
        return found(Shape.ENDING, label=claim.uid)

    def _evidence(self, item: answers.Item) -> tuple[Message, int, str]:
        """A model that miscounts messages is forgiven, if only one has the words."""
        cited = self.request.messages.get(item.message.strip().lower())
        if cited and (found := find_quote(item.quote, cited.text)):
            return cited, *found
        others = [(each, *at) for each in self.request.messages.values() if (at := find_quote(item.quote, each.text))]
        if len(others) != 1:
            raise _UnfoundedError("The quote does not occur in that message.")
        return others[0]

    def _about(self, *mentions: str) -> tuple[str, ...]:
        return tuple(self._entity(mention.strip()) for mention in mentions)

    def _entity(self, mention: str) -> str:
        if known := self.request.entities.get(mention):
            return known.uid
        if _ID.fullmatch(mention) or (_ALIAS.fullmatch(mention) and not self._is_in_the_text(mention)):
            raise _UnfoundedError(f"“{mention}” is not the alias of an entity.")
        return mention

    def _name(self, name: str, message: Message) -> str:
        name = " ".join(name.split())
        # Whole words cannot be told in a script without spaces.
        is_there = occurs_in(name, f"{message.speaker or ''}\n{message.text}") or (
            not name.isascii() and name in message.text
        )
        if _ID.fullmatch(name) or not (name_key(name) and is_there):
            raise _UnfoundedError(f"The name “{name}” does not occur in that message.")
        return name

    def _words(self, text: str) -> str:
        """Aliases mean nothing outside the request."""

        def spelt_out(alias: regex.Match[str]) -> str:
            if self._is_in_the_text(alias[0]):
                return alias[0]
            if alias[0] not in self.request.entities:
                raise _UnfoundedError(f"The text holds the alias “{alias[0]}”. Write it in words.")
            return self.request.entities[alias[0]].name

        return _ALIAS.sub(spelt_out, text.strip())

    def _is_in_the_text(self, alias: str) -> bool:
        return any(alias in _ALIAS.findall(each.text) for each in self.request.messages.values())
