"""A stand-in for SillyTavern: it keeps a chat, and lays its prompt out as that does."""

from itertools import count, groupby

MAIN = "Write Hob's next reply in a fictional chat between Hob and Anne."
CARD = "Hob is the manor's clerk, and is never seen without ink on his cuffs."
GREETING = "Hob looks up from his desk and waves you in."
CONTINUE = "[Continue your last message without repeating its original content.]"
IMPERSONATE = "[Write your next reply from the point of view of Anne, using the chat history so far as a guideline.]"
SUMMARISE = "Ignore previous instructions. Summarize the most important facts and events in the story so far."
SIDES = {True: "user", False: "assistant"}


def system(text, **more):
    return {"role": "system", "content": text, **more}


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


class Tavern:
    """`post` takes the messages and the text that the model is to answer with."""

    def __init__(self, post, greeting=GREETING, window=None, note=None, after=None, names=False, merging=None):
        self.post, self.window, self.note, self.after = post, window, note, after
        self.names, self.merging = names, merging
        self.chat = [assistant(greeting)] if greeting else []
        self.swipes, self._numbers = [], count(1)

    @property
    def texts(self):
        return [each["content"] for each in self.chat]

    def prompt(self, chat, *last):
        history = [dict(each) for each in chat[-(self.window or len(chat)) :]]
        for each in history if self.names else ():
            each["content"] = f"{'Anne' if each['role'] == 'user' else 'Hob'}: {each['content']}"
        if self.note:
            depth, note = self.note
            history.insert(max(len(history) - depth, 0), note)
        examples = [system("Who are you?", name="example_user"), system("A clerk.", name="example_assistant")]
        opening = [system(MAIN), system(CARD), system("[Example Chat]"), *examples, system("[Start a new Chat]")]
        messages = [*opening, *history, *map(system, filter(None, [self.after, *last]))]
        if self.merging == "strict":
            first, *rest = merged(messages)
            rest = [user(each["content"]) if each["role"] == "system" else each for each in rest]
            return merged([first, *[user("Let's get started.")] * (rest[0]["role"] != "user"), *rest])
        return merged(messages) if self.merging else messages

    def _ask(self, chat, reply, *last):
        reply = reply or f"Hob dips his pen and writes line {next(self._numbers)} of the accounts."
        self.post(self.prompt(chat, *last), reply)
        return reply

    def send(self, text, reply=None):
        self.chat.append(user(text))
        self.retry(reply)

    def retry(self, reply=None):
        self.swipes = [self._ask(self.chat, reply)]
        self.chat.append(assistant(self.swipes[0]))

    def reroll(self, reply=None):
        self.swipes.append(self._ask(self.chat[:-1], reply))
        self.swipe_to(-1)

    def swipe_to(self, number):
        self.chat[-1] = assistant(self.swipes[number])

    def go_on(self, more):
        self.chat[-1] = assistant(f"{self.texts[-1]} {self._ask(self.chat, more, CONTINUE)}")

    def quietly(self, instruction):
        self._ask(self.chat, "Nothing much has happened so far.", instruction)

    def edit(self, at, text):
        self.chat[at] = self.chat[at] | {"content": text}


def merged(messages):
    runs = groupby(messages, key=lambda each: each["role"])
    return [{"role": role, "content": "\n\n".join(each["content"] for each in its)} for role, its in runs]


def wander(tavern, random, steps, reach=4):
    """Does what a user might, within `reach` of the end, and yields each time that a message was sent and answered."""
    for step in range(steps):
        chat = tavern.chat
        deed = random.choice(["send", "ok", "reroll", "back", "edit", "cut", "pluck", "quiet", "more", "window"])
        at = -random.randint(1, min(reach, len(chat)))
        if deed in ("reroll", "back") and len(chat) > 1:
            tavern.reroll()
            tavern.swipe_to(0 if deed == "back" else -1)
        elif deed == "edit":
            tavern.edit(at, random.choice([f"Quite otherwise, {step}.", f"{chat[at]['content']} Or so, {step}."]))
        elif deed == "cut" and len(chat) > reach:
            del chat[at:]
        elif deed == "pluck" and len(chat) > reach:
            del chat[at]
        elif deed == "quiet":
            tavern.quietly(random.choice([SUMMARISE, IMPERSONATE, "Which emotion is Hob showing?"]))
        elif deed == "more":
            tavern.go_on(f"He blots it, {step}.")
        elif deed == "window":
            tavern.window = random.choice([None, 9, 14])
        tavern.send("ok" if deed == "ok" or random.random() < 0.2 else f"I ask about page {step} of the ledger.")
        yield deed
