"""Grades a CSV of a model's answers, with columns `board` and `reply`: python examples/grade.py replies.csv"""

import sys

import pandas as pd

import tilebase

# As text, so that a board keeps its leading zero.
graded = tilebase.label(pd.read_csv(sys.argv[1], dtype=str), answers="reply", extract=True)
print(graded.groupby("distance", dropna=False)["verdict"].value_counts().unstack(fill_value=0))
print(f"optimal: {(graded['verdict'] == 'optimal').mean():.0%}")
