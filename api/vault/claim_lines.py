"""A claim as an item of a list, with its quotations beneath it."""

from api.vault.linking import Links
from api.vault.markdown import plain
from api.vault.reading import Json


def subject_of(claim: Json) -> str | None:
    return claim["subject"]["id"] if claim["subject"] else None


def entities_of(claim: Json) -> list[str]:
    return [each["id"] for each in (claim["subject"], *claim["involves"]) if each]


def claim_lines(claim: Json, here: str | None, links: Links) -> list[str]:
    """`here` is the entity whose note the claim is in."""
    line, named = _sentence(claim, here, links)
    subject = subject_of(claim)
    if subject and subject != here and (claim["kind"] == "MEMORY" or subject not in named):
        line, named = f"{links.to(subject)} — {line}", named | {subject}
    if others := [uid for uid in entities_of(claim) if uid != here and uid not in named]:
        line += f" See {', '.join(map(links.to, links.in_order(others)))}."
    if remarks := _remarks(claim, links):
        line += f" *({'; '.join(remarks)})*"
    return [f"- {line}", *map(_quotation, claim["provenance"]["evidence"])]


def _sentence(claim: Json, here: str | None, links: Links) -> tuple[str, set[str]]:
    match claim["kind"]:
        case "NAME":
            return plain(claim["name"]), set()
        case "STATE":
            value, named = links.text(claim["value"], here)
            return f"**{plain(claim['key'].replace('_', ' ').strip().capitalize())}:** {value}", named
        case _:
            return links.text(claim["text"], here, entities_of(claim))


def _remarks(claim: Json, links: Links) -> list[str]:
    remarks = [plain(claim["domain"])] if claim.get("domain") else []
    if claim["visibility"] == "SECRET":
        told = {each["id"] for each in claim["knownTo"]}
        # That a memory is its owner's alone goes without saying.
        if claim["kind"] != "MEMORY" or told != {subject_of(claim)}:
            remarks.append(f"secret, known to {', '.join(map(links.to, links.in_order(told)))}" if told else "secret")
    return remarks


def _quotation(evidence: Json) -> str:
    cited = evidence["passage"] or evidence["turn"]
    whole = cited.get("source") or cited.get("scene")
    origin = f" — {plain(whole['title'])}, {plain(cited['locator'])}" if whole else ""
    return f"    - “{plain(evidence['quote'])}”{origin}"
