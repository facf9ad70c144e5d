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
    return [remarked(line, _remarks(claim, links)), *quotations(claim)]


def remarked(line: str, remarks: list[str]) -> str:
    return f"- {line} *({'; '.join(remarks)})*" if remarks else f"- {line}"


def state_line(name: str, value: str, is_key: bool = True) -> str:
    return f"**{plain(name.replace('_', ' ').strip().capitalize() if is_key else name)}:** {value}"


def dates(claim: Json) -> list[str]:
    is_moment = claim["kind"] == "EVENT" and not claim["validUntil"]
    leads = {"validFrom": "" if is_moment else "from ", "validUntil": "until "}
    span = " ".join(lead + claim[name] for name, lead in leads.items() if claim[name])
    return [plain(span)] if span else []


def quotations(claim: Json) -> list[str]:
    return list(map(_quotation, claim["provenance"]["evidence"]))


def _sentence(claim: Json, here: str | None, links: Links) -> tuple[str, set[str]]:
    match claim["kind"]:
        case "NAME":
            return plain(claim["name"]), set()
        case "STATE":
            value, named = links.text(claim["value"], here)
            return state_line(claim["key"], value), named
        case _:
            return links.text(claim["text"], here, entities_of(claim))


def _remarks(claim: Json, links: Links) -> list[str]:
    remarks = dates(claim) + ([plain(claim["domain"])] if claim.get("domain") else [])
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
