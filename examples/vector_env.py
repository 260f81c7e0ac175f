"""A Gymnasium vector environment that steps thousands of sliding boards at once, with exact rewards.

python examples/vector_env.py
"""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import tilebase

# An action is where the blank goes, in the order of the columns of `tilebase.next_moves`: up, down, left, right.
OFFSETS = np.array([[-1, 0], [1, 0], [0, -1], [0, 1]])

Array = NDArray[Any]
Info = dict[str, Any]


class SlidingBoards(VectorEnv[Array, Array, Array]):
    """The reward is the fall in the distance to the goal: 1 for a best move, and else -1.

    `info["action_mask"]` says which actions are legal. Any other leaves its board as it is, for a reward of -1. A board
    that is solved or out of steps is replaced in the same step, and `info["final_obs"]` has how each ended.
    """

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int, side: int = 3, distance: str = "1..20", most_steps: int = 50) -> None:
        self.num_envs = num_envs
        self.side = side
        self.distance = distance
        self.most_steps = most_steps
        self.single_observation_space = spaces.Box(0, side * side - 1, (side, side), np.uint8)
        self.single_action_space = spaces.Discrete(len(OFFSETS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.boards = np.zeros((num_envs, side, side), np.uint8)
        self.distances = np.zeros(num_envs, np.int16)
        self.steps = np.zeros(num_envs, int)
        self.spare_boards = self.boards[:0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.spare_boards = self.boards[:0]
        self._replace(np.ones(self.num_envs, bool))
        return self.boards.copy(), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        actions = np.asarray(actions)
        legal = np.flatnonzero(self._action_mask()[np.arange(self.num_envs), actions])
        blanks = self._blanks()[legal]
        tiles = blanks + OFFSETS[actions[legal]]
        self.boards[legal, blanks[:, 0], blanks[:, 1]] = self.boards[legal, tiles[:, 0], tiles[:, 1]]
        self.boards[legal, tiles[:, 0], tiles[:, 1]] = 0

        distances = tilebase.distances(self.boards)
        rewards = np.where(distances < self.distances, 1.0, -1.0)
        self.distances = distances
        self.steps += 1
        terminated = distances == 0
        truncated = ~terminated & (self.steps >= self.most_steps)
        ending = {"final_obs": self.boards.copy(), "_final_obs": terminated | truncated}
        self._replace(terminated | truncated)
        return self.boards.copy(), rewards, terminated, truncated, self._info() | ending

    def _replace(self, ended: Array) -> None:
        count = int(ended.sum())
        # A draw costs more than its boards do, so each serves many steps.
        if len(self.spare_boards) < count:
            seed = int(self.np_random.integers(2**63))
            size = f"{self.side}x{self.side}"
            drawn = tilebase.sample(8 * self.num_envs, size=size, distance=self.distance, repeats=True, seed=seed)
            self.spare_boards = drawn.astype(np.uint8)
        self.boards[ended], self.spare_boards = self.spare_boards[:count], self.spare_boards[count:]
        self.distances[ended] = tilebase.distances(self.boards[ended])
        self.steps[ended] = 0

    def _blanks(self) -> Array:
        """Each board's row and column."""
        return np.argwhere(self.boards == 0)[:, 1:]

    def _action_mask(self) -> Array:
        cells = self._blanks()[:, np.newaxis] + OFFSETS
        return np.asarray(((cells >= 0) & (cells < self.side)).all(axis=-1))

    def _info(self) -> Info:
        return {"action_mask": self._action_mask(), "distance": self.distances.copy()}


if __name__ == "__main__":
    environment = SlidingBoards(4096)
    boards = environment.reset(seed=1)[0]
    solved = 0
    for _ in range(100):
        boards, rewards, terminated = environment.step(tilebase.next_moves(boards).argmax(axis=-1))[:3]
        solved += terminated.sum()
    print(f"an expert solved {solved} boards, for a mean reward of {rewards.mean()}")
