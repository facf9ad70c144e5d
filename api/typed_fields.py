"""Each kind of entity's own fields, as the command line, the console and the vault select them."""

TYPED_FIELDS = {
    "Character": ("role",),
    "Location": ("locationType", "isExterior"),
    "Faction": ("factionType", "scope"),
    "Item": ("itemType", "isMagical", "isUnique"),
    "Concept": ("conceptType", "isAbstract"),
}
# Of an `EntityValue`'s `fields`.
FIELDS = " ".join(name for fields in TYPED_FIELDS.values() for name in fields)
# Of an `Entity`.
TRAITS = " ".join(f"... on {kind} {{ {' '.join(fields)} }}" for kind, fields in TYPED_FIELDS.items())
