"""What may follow dice: keeping, rerolling, exploding and counting."""

from dataclasses import replace

from play.dice.scanning import Scanner
from play.dice.terms import Condition, Dice

_COMPARISON = "[<>]=?|="
# A bare `d` drops only if it touches the dice, since “1d6 d4” is more likely a sum that lacks its sign.
KEEPING = r"adv(?:antage)?|dis(?:advantage)?|k[hl]?|d[hl]|(?<=\S)d(?=\d)"


def with_options(scanner: Scanner, dice: Dice) -> Dice:
    while True:
        if scanner.sees(KEEPING):
            dice = with_keeping(scanner, dice)
        elif word := scanner.take("!!?"):
            _once(scanner, dice.explodes, "explode")
            condition = _condition(scanner) or Condition("=", dice.faces[-1])
            dice = replace(dice, explodes=_sometimes(scanner, dice, condition, "explode"), compounds=word == "!!")
        elif word := scanner.take("r[or]?"):
            _once(scanner, dice.rerolls, "are rerolled")
            condition, once = _condition(scanner) or Condition("=", dice.faces[0]), word.lower() == "ro"
            checked = condition if once else _sometimes(scanner, dice, condition, "be rerolled")
            dice = replace(dice, rerolls=checked, rerolls_once=once)
        elif scanner.take("cs") or scanner.sees(_COMPARISON):
            _once(scanner, dice.succeeds, "succeed")
            dice = replace(dice, succeeds=_needed_condition(scanner))
        elif dice.succeeds and scanner.take("c?f"):
            _once(scanner, dice.fails, "fail")
            dice = replace(dice, fails=_needed_condition(scanner))
        else:
            return dice


def with_keeping(scanner: Scanner, dice: Dice) -> Dice:
    _once(scanner, dice.keep, "are kept")
    word = scanner.need(KEEPING, "which dice to keep").lower()
    if word.startswith(("adv", "dis")):
        return replace(dice, count=dice.count + 1, keep=dice.count, keeps_lowest=word.startswith("dis"))
    many = 1 if (given := scanner.number()) is None else given
    keep = many if word.startswith("k") else dice.count - many
    if not 1 <= keep <= dice.count:
        raise scanner.wrong(f"it cannot {'keep' if word.startswith('k') else 'drop'} {many} of {dice.count}")
    return replace(dice, keep=keep, keeps_lowest=word in ("kl", "dh"))


def _condition(scanner: Scanner) -> Condition | None:
    if sign := scanner.take(_COMPARISON):
        direction = -1 if scanner.take("-") else 1
        if (number := scanner.number()) is None:
            raise scanner.lacks("a number")
        return Condition(sign, direction * number)
    return None if (number := scanner.number()) is None else Condition("=", number)


def _needed_condition(scanner: Scanner) -> Condition:
    if (condition := _condition(scanner)) is None:
        raise scanner.lacks("a number")
    return condition


def _once(scanner: Scanner, earlier: object, what: str) -> None:
    if earlier is not None:
        raise scanner.wrong(f"it says twice which dice {what}")


def _sometimes(scanner: Scanner, dice: Dice, condition: Condition, what: str) -> Condition:
    if all(map(condition, dice.faces)):
        raise scanner.wrong(f"every face would {what}, for ever")
    return condition
