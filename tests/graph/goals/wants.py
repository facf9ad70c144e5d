"""Goals to write, and findings as they are easiest to compare."""

from tests.worlds import fact

REASON = "kind text weight over { name } claims { text }"
FINDING = f"strength parties {{ name }} reasons {{ {REASON} }} restraints {{ {REASON} }}"
LISTS = ("conflicts", "alliances", "pressures")


def wants(who, aim, *targets, details=None, **goal):
    text = f"{who} wants to {aim.lower()} {' and '.join(targets) or 'itself'}."
    return fact(who, text, involves=list(targets), goal={"aim": aim, **goal}, details=details)


def goals(world, arguments="first: 50", fields="text", **view):
    return world.canon(f"goals({arguments}) {{ nodes {{ {fields} }} }}", **view)["goals"]["nodes"]


def analysis(world, entity=None, **view):
    """Each list by its findings' parties, as "Crown/Guild", strongest first."""
    fields = " ".join(f"{name}(first: 500) {{ nodes {{ {FINDING} }} }}" for name in LISTS)
    found = world.canon(f"goalAnalysis(entity: $entity) {{ {fields} }}", entity=("Mention", entity), **view)
    return {
        name: {"/".join(party["name"] for party in each["parties"]): each for each in listed["nodes"]}
        for name, listed in found["goalAnalysis"].items()
    }


def kinds(finding, side="reasons"):
    return [each["kind"] for each in finding[side]]
