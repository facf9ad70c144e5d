"""Forks, archives and erasure."""

import strawberry


@strawberry.type
class ArchiveMutations:
    pass
