"""What the wiki's forms share: the entity in the address, and who hears of a claim."""

from starlette.responses import Response

from api.console.fields import Fields
from api.console.lenses import in_canon
from api.console.problems import PageError, missing
from api.console.selections import ENTITY
from api.console.visits import Json, Visit
from api.typed_fields import TRAITS

_ENTITY = in_canon(
    f"""entity(ref: $id) {{ {ENTITY} description aliases visibility parent {{ name }} {TRAITS}
        portrait {{ id url visibility }}
        names: claims(kinds: [NAME], first: 100) {{ nodes {{ ... on Name {{ name knownTo {{ name }} }} }} }} }}""",
    "$id: Mention!",
)
_MEANT = in_canon("resolve(mention: $name) { entity { id name } }", "$name: String!")


async def meant(visit: Visit, mention: str | None) -> Json | None:
    """The one entity that a picker's text or id stands for, if there is one."""
    return (await visit.canon(_MEANT, name=mention))["resolve"]["entity"] if mention else None


async def entity_at(visit: Visit) -> Json:
    """With `knowers`: the names of those who know its name, if that is a secret."""
    entity = (await visit.canon(_ENTITY, id=visit.path["id"]))["entity"]
    if entity is None:
        raise missing("page")
    names = [each for each in entity["names"]["nodes"] if each["name"] == entity["name"]]
    return {**entity, "knowers": [knower["name"] for each in names[:1] for knower in each["knownTo"]]}


async def dialog(visit: Visit, name: str, **values: object) -> Response:
    """A form about the entity in the address."""
    if not visit.may_edit:
        raise PageError("FORBIDDEN", "Changes are made in your own view of the present.")
    return await visit.page(f"entities/forms/{name}.html", entity=await entity_at(visit), **values)


def details(form: Fields) -> Json:
    """From the macros `audience` and `dates`."""
    is_secret = form.flag("secret")
    return {
        "visibility": "SECRET" if is_secret else "PUBLIC",
        "knownTo": form.texts("knower") if is_secret else None,
        "validFrom": form.text("from"),
        "validUntil": form.text("until"),
    }
