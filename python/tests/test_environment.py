import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import vector as wrappers

import tilebase

RULES = [
    ("Sliding", {}),
    ("Sliding", {"size": "4x4"}),
    ("Sliding", {"size": "4x3", "metric": "multi", "goal": "snail"}),
    ("Sliding", {"size": "5x4", "goal": "rows"}),
    ("Sliding", {"goal": "A A B/B C _"}),
    ("Sliding", {"goal": "= 1 2 3/4 5 6 7/8 9 10 0", "metric": "multi"}),
    ("Sliding", {"size": "3x2", "blanks": 2}),
    ("Sliding", {"goal": "A B C/D = _/E _ _"}),
    ("Shift", {}),
    ("Shift", {"size": "4x2"}),
    ("Shift", {"size": "5x4", "metric": "multi"}),
]


@pytest.mark.parametrize(("name", "rules"), RULES)
def test_one_board_passes_the_checker(name, rules):
    env = gymnasium.make(f"tilebase.envs:{name}-v0", distance="1..3", render_mode="ansi", **rules)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)


@pytest.mark.filterwarnings("ignore:the answer")
@pytest.mark.parametrize(("name", "rules"), RULES)
def test_rewards_masks_and_endings_are_those_of_the_rules(name, rules):
    envs = gymnasium.make_vec(
        f"tilebase.envs:{name}-v0", 100, distance=range(3), max_episode_steps=3, render_mode="ansi", **rules
    )
    rules = {**rules, "puzzle": "shift" if name == "Shift" else "slide"}
    envs.action_space.seed(1)
    _, info = envs.reset(seed=1)
    ended = np.zeros(100, bool)
    endings = np.zeros(2, int)
    for _ in range(6):
        boards = envs.render()
        actions = envs.action_space.sample()
        observations, rewards, terminated, truncated, next_info = envs.step(actions)
        assert observations in envs.observation_space
        for at, after in enumerate(envs.render()):
            answer = tilebase.solve(after, **rules)
            assert (next_info["distance"][at], terminated[at]) == (answer.distance, answer.distance == 0)
            if ended[at]:
                assert (rewards[at], truncated[at]) == (0, False) and answer.distance in (1, 2)
                continue
            review = tilebase.check(boards[at], envs.unwrapped.moves[actions[at]], **rules)
            assert info["action_mask"][at, actions[at]] == (review.verdict != "illegal")
            assert answer.board == (review.board if review.verdict == "illegal" else review.end)
            assert rewards[at] == review.distance - answer.distance
        endings += terminated.sum(), truncated.sum()
        info, ended = next_info, terminated | truncated
    assert endings.all()


def test_starts_are_spread_evenly_over_the_distances_and_fixed_by_the_seed():
    envs = gymnasium.make_vec("tilebase.envs:Sliding-v0", 4000, distance="1..20")
    boards, info = envs.reset(seed=1)
    counts = Counter(tilebase.distances(boards).tolist())
    assert sorted(counts) == list(range(1, 21)) and min(counts.values()) > 140 and max(counts.values()) < 260
    assert (info["distance"] == tilebase.distances(boards)).all()
    assert (envs.reset(seed=1)[0] == boards).all() and (envs.reset()[0] != boards).any()


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_an_experts_returns_are_its_distances_under_the_standard_wrappers(mode):
    envs = gymnasium.make_vec("tilebase.envs:Sliding-v0", 16, mode, distance=7)
    envs = wrappers.RecordEpisodeStatistics(envs)
    wrapped = wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.FlattenObservation(envs)))
    boards, _ = wrapped.reset(seed=1)
    for _ in range(16):
        boards, _, _, _, infos = wrapped.step(tilebase.next_moves(boards).argmax(axis=-1))
    assert list(envs.return_queue) == list(envs.length_queue) == [7] * 32
    assert [info["distance"] for info in infos] == [7] * 16
    normalised = wrappers.NormalizeObservation(gymnasium.make_vec("tilebase.envs:Shift-v0", 16, mode))
    assert normalised.reset(seed=1)[0].shape == normalised.step(np.zeros(16, int))[0].shape == (16, 3, 3)


def test_a_board_that_strays_beyond_the_search_is_truncated():
    env = gymnasium.make("tilebase.envs:Sliding-v0", size="5x5", distance=2, max_distance=2)
    board, info = env.reset(seed=1)
    is_farther = info["action_mask"].astype(bool) & ~tilebase.next_moves([board])[0]
    assert env.step(is_farther.argmax())[1:4] == (0, False, True)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="cannot start solved"):
        gymnasium.make("tilebase.envs:Sliding-v0", distance=0)
    envs = gymnasium.make_vec("tilebase.envs:Sliding-v0", 2)
    envs.reset(seed=1)
    for actions in ([0, 4], [-1, 0], [0], [0.5, 1]):
        with pytest.raises(ValueError, match="from 0 to 3"):
            envs.step(np.array(actions))
