"""The enums of threads and of agency. Types import them from here, so that each is declared once."""

import strawberry

from graph.threads.models import ThreadHorizon, ThreadKind, ThreadOrigin, ThreadStatus
from play.copilot.agency.aims import AimState
from play.copilot.agency.reads import AgencyLevel, AgencyRisk

__all__ = ["AgencyLevel", "AgencyRisk", "AimState", "ThreadHorizon", "ThreadKind", "ThreadOrigin", "ThreadStatus"]

for declared, description in {
    ThreadKind: "An AIM is what the players want. It counts for agency, and is not listed with the loose ends.",
    ThreadStatus: "A RESOLVED thread was played out, and a DISMISSED one is none. Either can be reopened.",
    ThreadOrigin: "Whether it was found in a turn, found in canon, or entered by a keeper.",
    ThreadHorizon: "How soon a thread is meant to come up, and so how soon it counts as neglected.",
    AgencyRisk: "That the players' choices do not count, that nothing presses them, or that too much does.",
    AgencyLevel: "LOW has no sign, MEDIUM has one, and HIGH has several or a strong one.",
    AimState: "What play has done with an aim. It is NEW until the world has had five turns in which to answer.",
}.items():
    strawberry.enum(declared, description=description)
