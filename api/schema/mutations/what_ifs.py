"""The co-pilot's what_ifs."""


class WhatIfMutations:
    pass
