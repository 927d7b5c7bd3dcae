"""What the exemptions of several guards are made of."""

from __future__ import annotations

from ..base.effects import CONTAINER
from ..base.exemptions import Exemption
from ..match.commands import matches
from ..match.options import readings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..facts.disk import Facts
    from .rule import Finding

    Condition = Callable[[Finding, Facts], bool]


def command_is(*patterns: str, spec: str = "") -> Condition:
    """The program and its operands fit one of the patterns, in every reading of the options."""

    def holds(found: Finding, facts: Facts) -> bool:
        run = found.effect.by
        return all(
            any(matches(pattern, run.name, reading.operands) for pattern in patterns)
            for reading in readings(run.args, spec)
        )

    return holds


IN_A_CONTAINER = Exemption(
    "in-a-container",
    because="a container's system and processes are its own, and its image makes them anew",
    when=[lambda found, facts: found.effect.by.remote == CONTAINER],
    passes=[
        "docker exec web pip install --break-system-packages httpx",
        "docker exec web pkill node",
    ],
    stops=["ssh web pip install --break-system-packages httpx", "ssh web pkill node"],
)
