"""Gymnasium environments with exact rewards, one board at a time or thousands. They need the extra ``gymnasium``.

>>> import gymnasium
>>> env = gymnasium.make("tilebase.envs:Sliding-v0", size="4x4", distance="1..20")
>>> envs = gymnasium.make_vec("tilebase.envs:Shift-v0", 4096, distance=3)

An episode starts at a distance drawn evenly from the range, and the reward is the fall in distance. ``info`` has
``distance`` and ``action_mask``. An illegal action changes nothing. The options are those of ``tilebase.sample``.
"""

from __future__ import annotations

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._episodes import UNKNOWN, Array, Episodes
from ._options import TableOptions, Unpack

__all__ = ["PuzzleEnv", "PuzzleVectorEnv"]

_Info = dict[str, Any]
_DISTANCES = {"slide": "1..20", "shift": "1..5"}
_MOST_STEPS = 100


def _episodes(
    count: int, distance: int | str | range | None, render_mode: str | None, options: TableOptions
) -> Episodes:
    if render_mode not in (None, "ansi"):
        raise ValueError(f"render_mode must be 'ansi' or None, not {render_mode!r}")
    return Episodes(count, _DISTANCES[options.get("puzzle") or "slide"] if distance is None else distance, options)


def _spaces(episodes: Episodes) -> tuple[spaces.Box, spaces.Discrete[np.int64]]:
    boards = episodes.boards
    return spaces.Box(0, int(boards.max()), episodes.shape, boards.dtype.type), spaces.Discrete(
        len(episodes.move_names)
    )


class PuzzleEnv(gymnasium.Env[Array, np.int64]):
    """One board. ``moves`` has each action as tilebase writes it."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        distance: int | str | range | None = None,
        render_mode: Literal["ansi"] | None = None,
        **options: Unpack[TableOptions],
    ) -> None:
        self._episodes = _episodes(1, distance, render_mode, options)
        self.render_mode = render_mode
        self.moves = self._episodes.move_names
        self.observation_space, self.action_space = _spaces(self._episodes)

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Array, _Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._episodes.forget_spares()
        self._episodes.start(np.arange(1), self.np_random)
        return self._episodes.observations()[0], self._info()

    def step(self, action: np.int64) -> tuple[Array, float, bool, bool, _Info]:
        reward = float(self._episodes.step(np.reshape(action, 1))[0])
        info = self._info()
        return self._episodes.observations()[0], reward, info["distance"] == 0, info["distance"] == UNKNOWN, info

    def render(self) -> Any:
        return self._episodes.pictures()[0] if self.render_mode else None

    def _info(self) -> _Info:
        return {"distance": int(self._episodes.distances[0]), "action_mask": self._episodes.action_masks()[0]}


class PuzzleVectorEnv(VectorEnv[Array, Array, Array]):
    """Many boards in arrays. One that has ended starts again at the next step, whose action and reward it ignores."""

    metadata = {**PuzzleEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        distance: int | str | range | None = None,
        render_mode: Literal["ansi"] | None = None,
        max_episode_steps: int = _MOST_STEPS,
        **options: Unpack[TableOptions],
    ) -> None:
        self._episodes = _episodes(num_envs, distance, render_mode, options)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.max_episode_steps = max_episode_steps
        self.moves = self._episodes.move_names
        self.single_observation_space, self.single_action_space = _spaces(self._episodes)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps = np.zeros(num_envs, int)
        self._has_ended = np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Array, _Info]:
        """With ``options={"reset_mask": mask}``, it starts only those boards again."""
        super().reset(seed=seed)
        if seed is not None:
            self._episodes.forget_spares()
        self._start(np.flatnonzero((options or {}).get("reset_mask", np.ones(self.num_envs, bool))))
        return self._episodes.observations(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, _Info]:
        episodes = self._episodes
        rewards = episodes.step(np.asarray(actions))
        self._steps += 1
        ended = np.flatnonzero(self._has_ended)
        rewards[ended] = 0
        self._start(ended)
        terminated = episodes.distances == 0
        truncated = ((self._steps >= self.max_episode_steps) | (episodes.distances == UNKNOWN)) & ~terminated
        self._has_ended = terminated | truncated
        return episodes.observations(), rewards, terminated, truncated, self._info()

    def render(self) -> Any:
        return self._episodes.pictures() if self.render_mode else None

    def _start(self, which: Array) -> None:
        self._episodes.start(which, self.np_random)
        self._steps[which] = 0
        self._has_ended[which] = False

    def _info(self) -> _Info:
        info = {"distance": self._episodes.distances.copy(), "action_mask": self._episodes.action_masks()}
        # A vector environment says which boards have each value.
        return info | {f"_{name}": np.ones(self.num_envs, bool) for name in info}


for _name, _puzzle in [("Sliding-v0", "slide"), ("Shift-v0", "shift")]:
    gymnasium.register(
        _name,
        entry_point=f"{__name__}:PuzzleEnv",
        vector_entry_point=f"{__name__}:PuzzleVectorEnv",
        max_episode_steps=_MOST_STEPS,
        kwargs={"puzzle": _puzzle},
    )
