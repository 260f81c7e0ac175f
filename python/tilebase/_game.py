"""A board in play."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from threading import Lock
from typing import Any, NamedTuple

from . import _tilebase
from ._options import BoardLike, Options, Unpack
from ._text import reply_as_text


class _Standing(NamedTuple):
    board: str
    moves: str
    solved: bool
    lower: int | None
    upper: int | None
    route: str | None
    hint: str | None


class _Gate:
    """Lets one call at a time change a game. A move that waits here ends any thought."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.waiting_moves: set[object] = set()


class Game:
    """A board in play, with hints that come quickly and always lead to the goal.

    Playing the hint lowers ``upper`` by at least one, and any other move raises it by at most one. Only ``think``
    starts a long search. Any thread may read or copy a game at any time, and a move ends another thread's ``think``.

    >>> game = Game("413/726/058")
    >>> game.move("r")
    >>> while not game.solved:
    ...     game.move(game.hint())
    >>> game.moves
    'rluurddr'
    """

    __module__ = "tilebase"

    def __init__(self, board: BoardLike, **options: Unpack[Options]) -> None:
        self._start(_tilebase.Game(board, deepcopy(options), None))

    def _start(self, game: _tilebase.Game) -> None:
        self._game = game
        self._standing = _Standing(*game.standing())
        self._gates: dict[int, _Gate] = {}

    def __getstate__(self) -> dict[str, Any]:
        return dict(zip(("board", "options", "snapshot"), self._game.arguments()))

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._start(_tilebase.Game(**state))

    def _gate(self) -> _Gate:
        """Each process has its own, since a thread that a fork left behind may hold the parent's."""
        return self._gates.setdefault(os.getpid(), _Gate())

    @contextmanager
    def _changing(self) -> Iterator[_tilebase.Game]:
        """Gives a copy to change, so that a fork or a pickle meanwhile finds a whole game."""
        with self._gate().lock:
            game = self._game.copy()
            try:
                yield game
            finally:
                self._game, self._standing = game, _Standing(*game.standing())

    @contextmanager
    def _moving(self) -> Iterator[_tilebase.Game]:
        waiting_moves, this_move = self._gate().waiting_moves, object()
        try:
            waiting_moves.add(this_move)
            with self._changing() as game:
                yield game
        finally:
            waiting_moves.discard(this_move)

    @property
    def board(self) -> str:
        """The board as it stands, written as the field ``board`` is."""
        return self._standing.board

    @property
    def moves(self) -> str:
        """The moves so far, written as the field ``moves`` is."""
        return self._standing.moves

    @property
    def solved(self) -> bool:
        """Whether the board meets the goal."""
        return self._standing.solved

    @property
    def lower(self) -> int | None:
        """No fewer moves solve the board. ``None`` if it has no solution."""
        return self._standing.lower

    @property
    def upper(self) -> int | None:
        """The length of ``route``. It equals ``lower`` when the distance is known."""
        return self._standing.upper

    @property
    def route(self) -> str | None:
        """The shortest solution that is known."""
        return self._standing.route

    def hint(self) -> str | None:
        """The route's first move, as the metric counts them. ``None`` if the board is solved, or has no solution."""
        return self._standing.hint

    def move(self, move: BoardLike) -> None:
        """Makes a move, or several as one turn. If one is illegal, it raises ``ValueError`` and changes nothing."""
        text = reply_as_text(move)
        if text is None:
            raise ValueError(f"{move!r} is no move")
        with self._moving() as game:
            game.play(text)

    def undo(self) -> bool:
        """Takes back the last turn, and says whether there was one."""
        with self._moving() as game:
            return game.undo()

    def think(self, seconds: float) -> None:
        """Tightens the bounds for at most this long, or until a move is made. The next call goes on from there."""
        waiting_moves = self._gate().waiting_moves
        # A thread that thinks in a loop would otherwise take the lock again before the move could.
        if waiting_moves:
            time.sleep(0)
            return
        with self._changing() as game:
            game.think(seconds, waiting_moves)

    def __repr__(self) -> str:
        return f"Game(board={self.board!r}, lower={self.lower}, upper={self.upper})"
