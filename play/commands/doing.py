"""Commands that say outright what a sentence would only suggest."""

from collections.abc import Callable

import regex

from graph.errors import ErrorCode, quoted, refusal
from graph.stories.models import TurnKind
from nlp.deeds import Act, Verb
from play.commands.calls import Call, Command
from play.loop import acting
from play.loop.outcomes import Cue
from play.loop.referee import Referee


def _deed(verb: Verb, sentence: str) -> Callable[[Call], Cue]:
    def run(call: Call) -> Cue:
        what, to = call.need(), ""
        if verb is Verb.GIVE:
            what, _, to = what.rpartition(" to ")
            if not what:
                raise call.misuse()
        together = regex.fullmatch(r"(?:(?P<all>all|together) )?(?:to )?(?P<what>.+)", what, regex.I | regex.S)
        act = (
            Act(verb, together["what"], is_plural=bool(together["all"]))
            if verb is Verb.GO and together
            else Act(verb, what, to)
        )

        def rule(referee: Referee) -> Cue:
            partings = acting.rule(referee, [act], None, spends=True, is_told=True)
            if not referee.has_ruled:
                raise refusal(
                    ErrorCode.UNKNOWN_ENTITY,
                    f"That cannot be done with {quoted(call.words)}. /entities lists what is here.",
                )
            text = f"{'We' if act.is_plural else 'I'} {sentence} {act.what}{f' to {to}' * bool(to)}."
            return acting.conclude(referee, text, TurnKind.ACTION, partings)

        return call.ruling(rule)

    return run


def talk(call: Call) -> None:
    call.ruling(lambda referee: acting.talk(referee, regex.sub(r"^(?:to|with) ", "", call.need())))


def done(call: Call) -> None:
    def rule(referee: Referee) -> None:
        if referee.standing.partner is None:
            raise refusal(ErrorCode.CONFLICT, "Nobody is being talked with.")
        referee.stand(partner=None)
        referee.say("The conversation ends.")
        referee.record()

    call.ruling(rule)


COMMANDS = {
    "take": Command("/take ITEM", "Pick something up.", _deed(Verb.TAKE, "take")),
    "drop": Command("/drop ITEM", "Put something down.", _deed(Verb.DROP, "drop")),
    "give": Command("/give ITEM to NAME", "Hand something over.", _deed(Verb.GIVE, "give")),
    "go": Command("/go [together] PLACE", "Go somewhere, alone or with the party.", _deed(Verb.GO, "go to")),
    "talk": Command("/talk NAME", "Talk with someone, who answers from what they alone know.", talk),
    "done": Command("/done", "End the conversation.", done),
}
