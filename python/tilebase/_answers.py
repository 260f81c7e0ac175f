"""What ``solve`` and ``check`` return."""

from __future__ import annotations

from copy import deepcopy

from . import _tilebase
from ._options import Basics, Detour, Judgement, Options


class Answer:
    """The answer to one board. A field with no value is ``None``.

    If asking for ``route``, ``upper`` or ``lower`` makes the bounds meet, the board becomes ``solvable``.

    Attributes:
        status: ``solvable``, ``unsolvable``, ``unsupported`` (solvable, but beyond ``max_distance``) or ``timeout``.
        distance: The fewest moves.
        moves: The first shortest solution in move order.
        board: The board as understood: cells joined by spaces, the blank as 0, rows joined by ``/``.
    """

    __module__ = "tilebase"
    __slots__ = ("_bounds", "_choices", "_proved", "_question", "board", "distance", "moves", "status")
    _shown: tuple[str, ...] = ("status", "distance", "moves", "board")
    _unshown: tuple[str, ...] = ("_bounds", "_choices", "_proved", "_question")

    def __init__(self, basics: Basics, board: object, options: Options) -> None:
        self.status, self.distance, self.moves, self.board, self._proved, *route = basics
        self._bounds: tuple[str, int, int] | None = (route[0], route[1], self._proved) if route else None
        self._choices: tuple[str | None, int | None] | None = None
        # The question is asked again for the later fields, so it must not change if the caller's lists do.
        # Only scrambles, and tiles numbered around another blank, need more than the board as understood.
        self._question: tuple[object, Options] = (self.board, options)
        if "blank" in options or "scramble" in options or not isinstance(options.get("goal", ""), str):
            self._question = deepcopy((board, options))

    def _ask_choices(self) -> tuple[str | None, int | None]:
        if self.distance is None:
            return None, None
        if self._choices is None:
            self._choices = _tilebase.choices(*self._question)
        return self._choices

    @property
    def next(self) -> str | None:
        """Every move that starts a shortest solution, in move order. It is worked out when first asked for."""
        return self._ask_choices()[0]

    @property
    def count(self) -> int | None:
        """The number of shortest solutions. It is worked out when first asked for."""
        return self._ask_choices()[1]

    def _ask_bounds(self) -> tuple[str | None, int | None, int | None]:
        if self._bounds is None and self.status in ("unsupported", "timeout"):
            status, self.distance, self.moves, _, lower, *route = _tilebase.bounds(*self._question, self._proved or 0)
            if status == "solvable":
                self.status = status
            self._bounds = (route[0], route[1], lower) if route else None
        return self._bounds or (self.moves, self.distance, self.distance)

    @property
    def route(self) -> str | None:
        """``moves``, or for a board too far for that, the shortest solution that the router finds when first asked."""
        return self._ask_bounds()[0]

    @property
    def upper(self) -> int | None:
        """The length of ``route``."""
        return self._ask_bounds()[1]

    @property
    def lower(self) -> int | None:
        """``distance``, or for a board too far for that, a proven lower bound on it."""
        return self._ask_bounds()[2]

    @property
    def steps(self) -> list[str] | None:
        """Each board along ``route``, from the first."""
        return None if self.route is None else _tilebase.details(*self._question, self.route)[2]

    @property
    def scramble(self) -> str | None:
        """Moves that take the goal to the board: ``route`` backwards. A loose goal has none."""
        return None if self.route is None else _tilebase.details(*self._question, self.route)[3]

    @property
    def manhattan(self) -> int | None:
        """For a sliding board, the sum of its tiles' distances from home, not counting the blank."""
        return _tilebase.details(*self._question, "")[0]

    @property
    def misplaced(self) -> int | None:
        """For a sliding board, the number of its tiles that are not at home, not counting the blank."""
        return _tilebase.details(*self._question, "")[1]

    @property
    def svg(self) -> str:
        """The board alone, as an SVG picture."""
        return _tilebase.svg(*self._question)[0]

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._shown)

    def __getstate__(self) -> tuple[None, dict[str, object]]:
        return None, {name: getattr(self, name) for name in (*self._shown, *self._unshown)}

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        # A pickle from an earlier release may lack some.
        for name, value in {**dict.fromkeys(self._unshown), **state[1]}.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self.board)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._shown)
        return f"{type(self).__name__}({fields})"


class Review(Answer):
    """The judgement of someone's answer, with the board's own ``Answer`` fields. Steps count from 1.

    Attributes:
        verdict: ``optimal``, ``longer``, ``solves``, ``incomplete``, ``illegal``, ``wrong`` or ``unreadable``.
        excess: For an answer that solves the board, its moves over the optimum.
        illegal_step: The first illegal move.
        mistake_step: The first move that is illegal, or does not lead closer to the goal.
        remaining: The distance left after the last legal move.
        wasted: The legal moves, plus ``remaining``, less ``distance``: 0 if every move led closer.
        played: The answer as understood, up to its last legal move.
        end: The board after those moves.
        solves_if_opposite: The answer fails, but would solve the board if its directions meant the opposite.
    """

    __module__ = "tilebase"
    __slots__ = (
        "_shortening",
        "end",
        "excess",
        "illegal_step",
        "mistake_step",
        "played",
        "remaining",
        "solves_if_opposite",
        "verdict",
        "wasted",
    )
    _shown = ("verdict", "excess", "illegal_step", "mistake_step", "remaining", *Answer._shown)
    _unshown = ("wasted", "played", "end", "solves_if_opposite", "_shortening", *Answer._unshown)

    def __init__(
        self, basics: Basics, judgement: Judgement, solves_if_opposite: bool, board: object, options: Options
    ) -> None:
        super().__init__(basics, board, options)
        self._shortening: tuple[list[tuple[int, int, str]], str] | None = None
        self.solves_if_opposite = solves_if_opposite
        self.verdict, self.excess, self.illegal_step, self.mistake_step = judgement[:4]
        self.remaining, self.wasted, self.played, self.end = judgement[4:]

    def _ask_shortening(self) -> tuple[list[tuple[int, int, str]], str] | None:
        if self._shortening is None and self.played is not None and self.illegal_step is None:
            self._shortening = _tilebase.shorten(*self._question, self.played)
        return self._shortening

    @property
    def detours(self) -> list[Detour] | None:
        """The stretches of a legal answer for which fewer moves are found. They are sought when first asked for."""
        found = self._ask_shortening()
        return found and [Detour(first=first, last=last, moves=moves) for first, last, moves in found[0]]

    @property
    def shortened(self) -> str | None:
        """The answer with those stretches replaced."""
        found = self._ask_shortening()
        return found and found[1]
