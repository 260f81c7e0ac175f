"""Grades a CSV of a model's answers, with columns `board` and `reply`: python examples/grade.py replies.csv"""

import sys

import pandas as pd

import tilebase


def grade(path: str) -> pd.DataFrame:
    # As text, so that a board keeps its leading zero and an empty reply stays empty.
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    reviews = [tilebase.check(board, reply) for board, reply in zip(table["board"], table["reply"])]
    table["distance"] = pd.array([review.distance for review in reviews], dtype="Int64")
    table["verdict"] = [review.verdict for review in reviews]
    return table


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    graded = grade(sys.argv[1])
    print(pd.crosstab(graded["distance"].astype("string").fillna("none"), graded["verdict"]))
    print(f"optimal: {(graded['verdict'] == 'optimal').mean():.0%}")
