"""The driver that tells each participant their own version."""

from nlp.prompts.quoting import in_quotes, inert
from play.drivers.contract import Briefing, Prompt
from play.drivers.narrator import Narrator
from play.drivers.prompts import chat

_RETELL = (
    "Retell one moment of a story for {name} alone, in the second person and at most {words} words.\n"
    "- Keep everything that happens in it, and add no event.\n"
    "- Add what they notice, recognise or remember, from the notes below and from nothing else.\n"
    "- Do not speak or decide for them."
)


class AudienceAware(Narrator):
    """A model narrates one canonical account, and then retells it for each participant from what they alone know."""

    def view_prompt(self, briefing: Briefing, account: str) -> Prompt:
        instructions = _RETELL.format(name=in_quotes(briefing.character or "them"), words=self.words)
        return chat(self.styled(instructions), briefing, f"Retell this: {inert(account)}", is_narrator=False)
