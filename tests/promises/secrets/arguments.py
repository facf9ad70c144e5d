"""Fills the arguments of any field from the pool, by their names and types."""

from graphql import (
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_input_object_type,
    is_list_type,
    is_required_argument,
)

# These are optional, but without them their fields have too little to show.
_NEEDED = {("changeSince", "asOf"), ("context", "budget"), ("context", "messages"), ("roll", "seed")}


class Arguments:
    def __init__(self, pool, random):
        self.pool, self.random = pool, random

    def variants(self, owner, declared, within=()):
        """The plainest arguments first, and then those with one of them changed to each of its other values."""
        options = {name: self._values(owner, name, each.type, within) for name, each in declared.items()}
        required = [name for name, each in declared.items() if is_required_argument(each) or (owner, name) in _NEEDED]
        for name in required:
            type = get_named_type(declared[name].type)
            assert options[name], (
                f"Nothing to give {owner}({name}: {declared[name].type}). "
                f'Add "{owner}.{name}", "{name}: {type}" or "{type}" to pool_of in pool.py, '
                "with a value that works and, if it can name a secret, ones that do."
            )
        plain = {name: options[name][0] for name in required}
        varied = [plain | {name: each} for name, values in options.items() for each in values[name in required :]]
        return [plain, *varied, *self._mixed(options, plain, len(varied) // 5)]

    def _mixed(self, options, plain, many):
        """Some with several changed at once."""
        names = [name for name, values in options.items() if values]
        chosen = [self.random.sample(names, min(3, len(names))) for _ in range(many if names[1:] else 0)]
        return [plain | {name: self.random.choice(options[name]) for name in each} for each in chosen]

    def _values(self, owner, name, type, within):
        named = get_named_type(type)
        keys = [key for key in (f"{owner}.{name}", f"{name}: {named}", named.name) if key in self.pool]
        if keys:
            values = list(self.pool[keys[0]])
        elif is_enum_type(named):
            values = list(named.values)
        elif is_input_object_type(named) and named not in within:
            values = self.variants(named.name, named.fields, (*within, named))
            # Or what is nested would crowd out the rest.
            values = values if not within or len(values) < 7 else [values[0], *self.random.sample(values[1:], 5)]
        else:
            values = []
        if not is_list_type(get_nullable_type(type)):
            return values
        return [each if isinstance(each, list) else [each] for each in values] + (
            [values] if is_enum_type(named) else []
        )
