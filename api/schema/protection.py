"""Protected claims."""


class ProtectionFields:
    pass
