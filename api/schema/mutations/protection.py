"""Protected claims."""


class ProtectionMutations:
    pass
