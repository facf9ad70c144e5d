"""Which fields of the schema a player's replies have really had in them."""

from graphql import get_named_type, is_abstract_type, is_leaf_type

# Fields that answer a player with null rather than FORBIDDEN, so that their types cannot be read.
ALWAYS_NULL = {"card", "archetype", "misled"}
# And those that are null or empty for a player, by their types. One that shows anything must be read in full.
KEEPERS_OWN = {("Story", "setup"), ("Turn", "plans"), ("SheetPayload", "commit")}


class Coverage:
    def __init__(self, schema):
        self.schema = schema
        # Each as (type, field). A field is `shown` once it has been something other than null or an empty list.
        self.resolved, self.shown, self.forbidden = set(), set(), set()
        # Those that a query has read, and not only a mutation's payload.
        self.queried = set()

    def note(self, ask, value, route, found):
        """Adds to `found` the objects at each route in a value, as their types and ids."""
        if isinstance(value, list):
            for each in value:
                self.note(ask, each, route, found)
        elif value is not None and not is_leaf_type(ask.type):
            here = (*route, ask)
            there = found.setdefault(here, set())
            there.add((value["__typename"], next((value[key] for key in value if key.startswith("id_")), len(there))))
            for alias, each in ask.aliased.items():
                if alias in value:
                    self.note_field(value["__typename"], each.name, value[alias])
                    if here[0].on is self.schema.query_type:
                        self.queried.add((value["__typename"], each.name))
                    self.note(each, value[alias], here, found)

    def note_field(self, type, name, value):
        self.resolved.add((type, name))
        if value not in (None, []):
            self.shown.add((type, name))

    def forbid(self, type, name):
        self.forbidden |= {(each.name, name) for each in (type, *self._kinds(type))}

    def _kinds(self, type):
        return self.schema.get_possible_types(type) if is_abstract_type(type) else [type]

    def reachable(self):
        """Every field that a query or a mutation leads to, other than through one that is forbidden."""
        fields, types = set(), [*filter(None, (self.schema.query_type, self.schema.mutation_type))]
        for type in types:
            for name, field in type.fields.items():
                fields.add((type.name, name))
                target = get_named_type(field.type)
                if not is_leaf_type(target) and not self.is_closed(type.name, name):
                    types += [kind for kind in self._kinds(target) if kind not in types]
        return fields

    def is_closed(self, type, name):
        is_blank = (name in ALWAYS_NULL and type != "Query") or (type, name) in KEEPERS_OWN
        if is_blank and (type, name) not in self.shown:
            return True
        return (type, name) in self.forbidden and (type, name) not in self.resolved

    def missing(self):
        return sorted(".".join(each) for each in self.reachable() - self.resolved - self.forbidden)

    def __str__(self):
        fields = self.reachable()
        forbidden = sorted(".".join(each) for each in fields & self.forbidden - self.resolved)
        empty = sorted(".".join(each) for each in fields & self.resolved - self.shown)
        return (
            f"{len(fields & self.resolved)} fields of {len({type for type, _ in fields})} types were read.\n"
            f"{len(forbidden)} are forbidden: {', '.join(forbidden)}\n"
            f"{len(empty)} were only ever null or empty: {', '.join(empty)}"
        )
