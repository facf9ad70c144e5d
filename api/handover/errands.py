"""Which operations a server takes from a command. The command runs any other itself.

It keeps whatever names a file, reports progress, calls a model or may take long, since Ctrl-C must stop that.
"""

from collections.abc import Mapping
from functools import lru_cache

from graphql import FieldNode, GraphQLError, OperationDefinitionNode, OperationType, Visitor, parse, visit

# A new mutation is not taken until it is listed.
SHORT_MUTATIONS = frozenset(
    """
    universeCreate universeEdit universeDelete universeUndelete sourceSetAuthority tokenCreate tokenRevoke
    canonWrite reviewOpen reviewEdit reviewReject reviewMark reviewCommit reviewDiscard revertPrepare
    contradictionPrepare claimProtect claimUnprotect retentionPolicyEdit
    omniverseEdit multiverseCreate multiverseEdit multiverseDelete archetypeCreate archetypeEdit archetypeDelete
    storyCreate storyEdit storyArchive storyUnarchive storySetup
    sceneCreate sceneEdit sceneArchive sceneUnarchive turnAppend turnEdit
    modelConnectionCreate modelConnectionEdit modelConnectionDelete
    cardInstantiate cardDelete assetEdit assetRemove assetRestore
    sheetCreate sheetEdit sheetAward sheetAdvance gameSystemCreate gameSystemEdit gameSystemDelete
    houseRuleCreate houseRuleWithdraw houseRuleWiden
    personaCreate personaEdit personaDelete personaCast personaSetDefault
    recapDiscard threadAdd threadEdit threadMark hookSave hookDismiss
    outlineCreate outlineEdit outlineDelete outlineAdopt mysteryCreate mysteryEdit mysteryDelete clueDiscover
    """.split()  # noqa: SIM905
)
LONG_FIELDS = frozenset({"verify", "proseContradictions"})


def is_errand(query: str, variables: Mapping[str, object]) -> bool:
    return not variables.get("connection") and _is_short(query)


class _Fields(Visitor):
    def __init__(self) -> None:
        super().__init__()
        self.names: set[str] = set()

    def enter_field(self, node: FieldNode, *_: object) -> None:
        self.names.add(node.name.value)


@lru_cache(256)
def _is_short(query: str) -> bool:
    try:
        document = parse(query, no_location=True)
    except (GraphQLError, RecursionError):
        return False
    visit(document, fields := _Fields())
    operations = [each for each in document.definitions if isinstance(each, OperationDefinitionNode)]
    return not fields.names & LONG_FIELDS and all(map(_is_allowed, operations))


def _is_allowed(operation: OperationDefinitionNode) -> bool:
    if operation.operation is OperationType.MUTATION:
        roots = operation.selection_set.selections
        return all(isinstance(each, FieldNode) and each.name.value in SHORT_MUTATIONS for each in roots)
    return operation.operation is OperationType.QUERY
