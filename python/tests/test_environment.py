import runpy
from pathlib import Path

import numpy as np
import pytest
from gymnasium.wrappers.vector import TransformReward

import tilebase

EXAMPLE = str(Path(__file__).parents[2] / "examples/vector_env.py")
SlidingBoards = runpy.run_path(EXAMPLE)["SlidingBoards"]


def test_the_example_runs(capsys):
    runpy.run_path(EXAMPLE, run_name="__main__")
    assert capsys.readouterr().out.endswith("mean reward of 1.0\n")


@pytest.mark.filterwarnings("ignore:an answer would be right")
@pytest.mark.parametrize("side", [3, 4])
def test_rewards_masks_and_endings_are_those_of_the_rules(side):
    environment = TransformReward(SlidingBoards(2000, side, "1..3", most_steps=4), lambda rewards: rewards)
    environment.action_space.seed(1)
    boards, info = environment.reset(seed=1)
    endings = np.zeros(2, int)
    for _ in range(6):
        actions = environment.action_space.sample()
        after, rewards, terminated, truncated, next_info = environment.step(actions)
        assert after in environment.observation_space and (next_info["distance"] > 0).all()
        assert (next_info["distance"] == tilebase.distances(after)).all()
        for at in range(0, 2000, 20):
            review = tilebase.check(boards[at], "udlr"[actions[at]])
            assert info["action_mask"][at, actions[at]] == (review.verdict != "illegal")
            assert review.end == tilebase.solve(next_info["final_obs"][at]).board
            assert (rewards[at], terminated[at]) == (-1 if review.mistake_step else 1, review.remaining == 0)
        goes_on = ~(terminated | truncated)
        assert (after[goes_on] == next_info["final_obs"][goes_on]).all()
        endings += terminated.sum(), truncated.sum()
        boards, info = after, next_info
    assert endings.all()
    assert (environment.reset(seed=1)[0] == environment.reset(seed=1)[0]).all()
