"""An exemption is our proof that something which looks dangerous is harmless.

It counts only if it holds on every path, for this program and this operand. Unknown lifts nothing.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Union

    from .answers import Unknown

    Example = Union[str, tuple[str, dict[str, object]]]  # a command, or a tool and its input


class Exemption:
    """It holds where each condition in `when` says yes. A rule's conditions are given the finding
    and the facts; a program's, whatever its describer hands over.

    It lets `passes` through, and not `stops`. The tests drop each condition in turn, and one of
    `stops` must then get through.
    """

    def __init__(
        self,
        name: str,
        *,
        because: str,
        when: Sequence[Callable[..., bool | Unknown]],
        passes: Sequence[Example],
        stops: Sequence[Example],
    ) -> None:
        self.name, self.because, self.when = name, because, when
        self.passes, self.stops = passes, stops

    def holds(self, *subject: object) -> bool:
        return all(condition(*subject) is True for condition in self.when)
