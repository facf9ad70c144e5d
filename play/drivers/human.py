"""The driver for a table that a person runs."""

from play.drivers.contract import Driver


class Human(Driver):
    """A person is the game master. The engine still rolls and rules, and no model is asked."""

    uses_model = False
