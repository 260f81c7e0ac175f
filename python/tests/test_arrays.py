import itertools

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tilebase

BOARDS = np.array([[2, 3, 4, 1, 5, 0, 7, 6, 8], [2, 1, 3, 4, 5, 6, 7, 8, 0], [1, 2, 3, 4, 5, 6, 7, 8, 0]])
DISTANCES = [19, -1, 0]


def test_every_3x3_board_matches_the_command(command):
    boards = np.array(list(itertools.permutations(range(9))), dtype=np.uint8)
    text = "\n".join("".join(map(str, board)) for board in boards.tolist())
    records = command("batch", "--fields", "distance,next,moves", text=text)
    distances, moves = tilebase.distances(boards), tilebase.next_moves(boards)
    assert (distances.dtype, moves.dtype) == (np.int16, np.bool_)
    assert distances.tolist() == [int(record[0] or -1) for record in records]
    assert moves.tolist() == [[letter in record[1] for letter in "udlr"] for record in records]
    assert [tilebase.solve(board).moves or "" for board in boards.tolist()] == [record[2] for record in records]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4", np.longlong])
def test_any_integer_type_and_any_strides(dtype):
    boards = BOARDS.astype(dtype)
    unaligned = np.frombuffer(b"\0" + boards.tobytes(), dtype=dtype, offset=1).reshape(3, 9)
    views = [
        boards,
        boards.reshape(3, 3, 3),
        np.asfortranarray(boards),
        np.repeat(boards, 2, axis=1)[:, ::2],
        boards[::-1, ::-1].copy()[::-1, ::-1],
        boards.reshape(3, 3, 3).transpose(0, 2, 1).copy().transpose(0, 2, 1),
        unaligned,
    ]
    for view in views:
        assert tilebase.distances(view).tolist() == DISTANCES
    assert set(tilebase.distances(np.broadcast_to(boards[0], (9000, 9)))) == {19}


@pytest.mark.parametrize("empty", [[], np.empty((0, 9), int), np.empty((0, 4, 4), np.uint8)])
def test_no_boards_give_no_answers(empty):
    assert (tilebase.distances(empty).shape, tilebase.next_moves(empty).shape) == ((0,), (0, 4))


@pytest.mark.parametrize("value", [4, 5 + 256, 5 - 256, 5 + 2**32, 5 - 2**32, 5 + 2**62, 21])
@pytest.mark.parametrize("call", [tilebase.distances, tilebase.next_moves])
def test_a_bad_value_never_wraps_and_names_the_first_bad_row(value, call):
    boards = np.tile(BOARDS[0], (20_000, 1))
    boards[[12_345, 19_000], 4] = value
    with pytest.raises(tilebase.InvalidBoard, match="row 12345:"):
        call(boards)


@pytest.mark.parametrize(
    "boards",
    [BOARDS[0], BOARDS[:, :7], BOARDS[:, :0], [[1, 2], [3]], np.ma.masked_equal(BOARDS, 5)],
)
def test_a_wrong_shape_is_refused(boards):
    with pytest.raises(tilebase.InvalidBoard):
        tilebase.distances(boards)


def test_only_whole_numbers_are_taken():
    with pytest.raises(TypeError, match="float64"):
        tilebase.distances(BOARDS + 0.5)


def test_options_and_other_blanks():
    assert tilebase.distances([[2, 3, 1, 5, 6, 4, 7, 8, 9]], puzzle="shift").tolist() == [2]
    with pytest.raises(ValueError, match="not four directions"):
        tilebase.next_moves([[2, 3, 1, 5, 6, 4, 7, 8, 9]], puzzle="shift")
    with pytest.warns(RuntimeWarning, match='largest number.*puzzle="shift"'):
        assert tilebase.distances(np.where(BOARDS == 0, 9, BOARDS)).tolist() == DISTANCES
    assert tilebase.distances((BOARDS - 1) % 9, blank=8).tolist() == DISTANCES
    assert tilebase.distances(BOARDS[:1], goal=BOARDS[0]).tolist() == [0]
    assert tilebase.distances([[4, 1, 2, 5, 0, 3]], size="2x3").tolist() == [9]
    assert tilebase.distances([[[4, 1, 2], [5, 0, 3]]]).tolist() == [5]
    assert tilebase.next_moves([[1, 2, 3, 4, 5, 6, 7, 0, 8]], notation="tile").tolist() == [[False, False, True, False]]
    with pytest.raises(tilebase.InvalidBoard, match="3x2"):
        tilebase.distances([[[4, 1, 2], [5, 0, 3]]], size="2x3")


def test_searched_sizes_match_solve():
    boards = tilebase.sample(20, size="4x4", distance="20..30", seed=1)
    answers = [tilebase.solve(board) for board in boards]
    assert tilebase.distances(boards).tolist() == [answer.distance for answer in answers]
    assert tilebase.next_moves(boards).tolist() == [[letter in answer.next for letter in "udlr"] for answer in answers]


def test_minus_one_means_unsolvable_and_nothing_else():
    assert tilebase.distances(tilebase.sample(2, size="5x5", unsolvable=True)).tolist() == [-1, -1]
    with pytest.raises(ValueError, match=r"beyond the search.s bound, which `max_distance=` sets"):
        tilebase.distances(tilebase.sample(2, size="5x5"))
    with pytest.raises(TimeoutError):
        tilebase.distances([[0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]], time_limit=0.01)


def test_sample_gives_the_commands_boards(command):
    boards = tilebase.sample(50, size="4x2", distance=20, seed=1)
    assert (boards.shape, boards.dtype) == ((50, 2, 4), np.uint8)
    expected = command("sample", "-n", "50", "--size", "4x2", "--distance", "20", "--seed", "1")
    assert [[tilebase.solve(board).board] for board in boards] == expected
    assert len(tilebase.sample(distance=31, all=True)) == 2
    assert tilebase.sample(0).shape == (0, 3, 3)


def test_sample_draws_a_curriculum(command):
    boards = tilebase.sample(5, distance="1..3", each=True, repeats=True, seed=1)
    assert tilebase.distances(boards).tolist() == [1] * 5 + [2] * 5 + [3] * 5
    expected = command("sample", "-n", "5", "--distance", "1..3", "--each", "--repeats", "--seed", "1")
    assert [[tilebase.solve(board).board] for board in boards] == expected
    with pytest.raises(ValueError, match="needs a range"):
        tilebase.sample(each=True)


@pytest.mark.parametrize("call", [tilebase.distances, tilebase.next_moves])
def test_an_array_too_large_for_memory_raises(call):
    with pytest.raises(MemoryError):
        call(np.broadcast_to(np.arange(9), (10**14, 9)))
    with pytest.raises(tilebase.InvalidBoard, match="limit of 256"):
        call(np.broadcast_to(1, (2, 10**14)))


def test_near_boards_of_any_size_are_solved_up_to_the_bound():
    boards = tilebase.sample(20, size="6x5", distance=24, seed=1)
    assert tilebase.distances(boards, size="6x5").tolist() == [24] * 20
    answers = [tilebase.solve(board, size="6x5", max_distance="none") for board in boards]
    expected = [[letter in answer.next for letter in "udlr"] for answer in answers]
    assert tilebase.next_moves(boards, size="6x5").tolist() == expected
    assert tilebase.solve(boards[0], size="6x5", max_distance=23).status == "unsupported"
    with pytest.raises(ValueError, match="max_distance"):
        tilebase.distances(boards, size="6x5", max_distance=23)


@pytest.mark.parametrize(
    "column",
    [
        BOARDS.astype(np.float32),
        np.where(BOARDS == 0, np.nan, BOARDS),
        ["234150768", "2 1 3/4 5 6/7 8 x", "[1, 2, 3, 4, 5, 6, 7, 8, 0]"],
        pd.Series(BOARDS.tolist()),
        pd.Series([234150768, 213456780, 123456780]),
        pd.Series(["234150768", "213456780", "1 2/3 0"], dtype="string"),
        pd.Series([*BOARDS[:2], [[1, 2], [3, 0]]]),
        pd.DataFrame(BOARDS, dtype="Int64"),
        pd.DataFrame(BOARDS, dtype="Int8").replace(0, pd.NA),
        pd.DataFrame(BOARDS, dtype="int64[pyarrow]"),
        pa.array(BOARDS.tolist()),
        pa.chunked_array([BOARDS.reshape(3, 3, 3).tolist()]),
        pa.table(list(BOARDS.T), names=list("abcdefghi")),
        pl.Series(BOARDS.tolist()),
        pl.Series(BOARDS.reshape(3, 3, 3)),
        BOARDS.astype(str),
    ],
)
def test_columns_of_every_kind(column):
    assert tilebase.distances(column).tolist() == DISTANCES
    assert tilebase.next_moves(column).tolist() == tilebase.next_moves(BOARDS).tolist()


def test_a_missing_board_in_a_column_names_its_row():
    for column in [pd.Series(["234150768", None]), pa.array([BOARDS[0], None])]:
        with pytest.raises(tilebase.InvalidBoard, match="row 1"):
            tilebase.distances(column)


def test_leading_axes_come_back():
    boards = tilebase.sample(24, seed=1)
    expected = tilebase.distances(boards)
    for leading in [(4, 6), (2, 3, 4), (24, 1), (8, 3)]:
        assert np.array_equal(tilebase.distances(boards.reshape(*leading, 3, 3)), expected.reshape(leading))
        assert tilebase.next_moves(boards.reshape(*leading, 3, 3)).shape == (*leading, 4)
    assert np.array_equal(tilebase.distances(boards.reshape(4, 6, 9)), expected.reshape(4, 6))
    assert np.array_equal(tilebase.distances(boards.reshape(24, 1, 9)), expected)
    wide = tilebase.sample(2, size="9x2", distance=5, seed=1)
    assert tilebase.distances(wide).tolist() == tilebase.distances(wide, size="9x2").tolist() == [5, 5]


@pytest.mark.parametrize("count", [1, 3, 9, 300])
def test_a_goal_for_each_row(count):
    boards, goals = tilebase.sample(count, seed=1), tilebase.sample(count, seed=2)
    expected = [tilebase.solve(board, goal=goal).distance for board, goal in zip(boards, goals)]
    for column in [goals, goals.reshape(-1, 9), goals.tolist(), pd.Series(map(str, goals.tolist()))]:
        assert tilebase.distances(boards, goal=column).tolist() == expected
    assert tilebase.distances(boards[None], goal=goals[None]).tolist() == [expected]
    # One goal may have as many rows, or cells, as there are boards.
    for goal in [goals[0], goals[0].ravel(), ["".join(map(str, row)) for row in goals[0]]]:
        assert tilebase.distances(boards, goal=goal)[0] == expected[0]
    with pytest.raises(tilebase.InvalidBoard, match="leading shape"):
        tilebase.distances(boards, goal=tilebase.sample(count + 1))


def test_missing_stands_for_no_exact_answer_and_columns_orders_the_moves():
    assert tilebase.distances(BOARDS, max_distance=5, missing=-2).tolist() == [-2, -1, 0]
    assert tilebase.distances(tilebase.sample(2, size="5x5", seed=1), missing=-2).tolist() == [-2, -2]
    assert tilebase.distances(tilebase.sample(1, size="4x4", seed=1), time_limit=0, missing=99).tolist() == [99]
    assert tilebase.next_moves(BOARDS[:1], max_distance=5, missing=False).tolist() == [[False] * 4]
    assert np.array_equal(tilebase.next_moves(BOARDS, columns="urdl"), tilebase.next_moves(BOARDS)[:, [0, 3, 1, 2]])
    for columns in ("uudl", "any"):
        with pytest.raises(ValueError, match="each of u, d, l and r"):
            tilebase.next_moves(BOARDS, columns=columns)
