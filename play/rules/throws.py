"""Dice as a game system writes them, with formulas in braces: `{skill + bonus}d6kh1`."""

import re

from play.rules.formulas import Values, names_in, work_out

_BRACES = re.compile(r"\{([^{}]*)\}")
_GROUP = re.compile(r"(?<![\w)])\d*d(?:\d+|%|f\b)(?:[a-wyz!<>=]+\d*)*", re.IGNORECASE)
_NOTHING_ADDED = re.compile(r"\s*[-+]\s*0(?=\s*(?:[-+),]|$))")


def names_read(dice: str) -> frozenset[str]:
    return frozenset().union(*map(names_in, _BRACES.findall(dice)))


def filled(dice: str, values: Values) -> str:
    """Plain dice, as a player would write them."""

    def number(found: re.Match[str]) -> str:
        value = work_out(found[1], values)
        if dice[: found.start()].lower().endswith("d"):
            return str(max(1, value))
        return str(max(0, value) if dice[found.end() :].lower().startswith("d") else value)

    text = re.sub(r"\+\s*-", "- ", _BRACES.sub(number, dice))
    return _NOTHING_ADDED.sub("", re.sub(r"-\s*-", "+ ", text))


def with_dice(text: str, dice: str) -> str:
    """With other dice in the place of its first, and the same modifiers. If it has none, the others alone."""
    found = _GROUP.search(text)
    if found is None:
        return dice
    return text[: found.start()] + (dice if _GROUP.fullmatch(dice) else f"({dice})") + text[found.end() :]


def with_edge(text: str, edge: int) -> str:
    """With one more of its first dice, and the worst or, for a negative edge, the best left out."""
    found = _GROUP.search(text)
    if not (found and edge):
        return text
    if kept := re.fullmatch(r"(\d+)(d\d+)(k[hl]?\d*)", found[0], re.IGNORECASE):
        # A pool that is already picked from grows or shrinks instead.
        most = int(re.sub(r"\D", "", kept[3]) or 1)
        count = max(most, int(kept[1]) + (1 if (edge > 0) != ("l" in kept[3].lower()) else -1))
        return with_dice(text, f"{count}{kept[2]}{kept[3]}")
    if re.search(r"k|adv|dis|d[hl]|^0d", found[0], re.IGNORECASE):
        return text
    return with_dice(text, found[0] + ("adv" if edge > 0 else "dis"))


def with_bonus(text: str, bonus: int) -> str:
    return f"{text} {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else text
