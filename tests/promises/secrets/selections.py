"""Turns fields of the schema into the text of an operation."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from graphql import GraphQLNamedType, get_named_type, is_abstract_type, is_leaf_type, is_union_type


@dataclass(frozen=True, eq=False)
class Ask:
    """A field of a type, with its arguments and what is asked of its value."""

    on: GraphQLNamedType
    name: str
    arguments: dict = field(default_factory=dict)
    below: tuple["Ask", ...] = ()

    @property
    def declared(self):
        return self.on.fields[self.name]

    @cached_property
    def type(self):
        return get_named_type(self.declared.type)

    @cached_property
    def aliased(self):
        return {f"{ask.name}_{index}": ask for index, ask in enumerate(self.below)}

    def __str__(self):
        given = ", ".join(f"{name}: {value!r:.90}" for name, value in self.arguments.items())
        return f"{self.name}({given})" if given else self.name


def fields_of(schema, type):
    """Each field once: an interface's own, and then those that only some of its types have."""
    shared = [] if is_union_type(type) else list(type.fields)
    kinds = schema.get_possible_types(type) if is_abstract_type(type) else []
    own = [Ask(kind, name) for kind in kinds for name in kind.fields if name not in shared]
    return [*(Ask(type, name) for name in shared), *own]


def glance(schema, ask, leave_out, detail=2):
    """With the scalars of its value. A value with no id, such as a page, is opened to reach those that have one.

    Those that are more than `detail` steps down give only their id, which is enough to tell which they are.
    """
    if is_leaf_type(ask.type):
        return ask
    fields = [each for each in fields_of(schema, ask.type) if not each.declared.args and not leave_out(each)]
    if identity := [each for each in fields if each.name == "id"]:
        fields = [each for each in fields if is_leaf_type(each.type)] if detail > 0 else identity
    elif detail < -1:
        fields = [each for each in fields if is_leaf_type(each.type)]
    return replace(ask, below=tuple(glance(schema, each, leave_out, detail - 1) for each in fields))


def key(ask):
    return ask.on.name, ask.name


def nested(route, asks):
    """The one field of the root that leads along a route to these."""
    for step in reversed(route):
        asks = [replace(step, below=tuple(asks))]
    (root,) = asks
    return root


def operation(root):
    """Its text and its variables. The text is the same for both sides."""
    declared, variables = [], {}

    def write(alias, ask):
        passed = []
        for name, value in ask.arguments.items():
            variables[variable := f"v{len(variables)}"] = value
            declared.append(f"${variable}: {ask.declared.args[name].type}")
            passed.append(f"{name}: ${variable}")
        text = f"{alias}: {ask.name}" + (f"({', '.join(passed)})" if passed else "")
        if is_leaf_type(ask.type):
            return text
        parts = [
            write(name, each) if each.on is ask.type else f"... on {each.on} {{ {write(name, each)} }}"
            for name, each in ask.aliased.items()
        ]
        return f"{text} {{ __typename {' '.join(parts)} }}"

    body = write("root", root)
    signature = f"({', '.join(declared)})" if declared else ""
    return f"{root.on.name.lower()}{signature} {{ {body} }}", variables
