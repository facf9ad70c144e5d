"""The co-pilot's what_ifs."""


class WhatIfFields:
    pass
