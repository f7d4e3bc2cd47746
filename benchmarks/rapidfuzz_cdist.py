"""rapidfuzz_cdist.py LEFT RIGHT: each left line's best right line, by RapidFuzz's fastest scorer on all cores."""
import sys

import numpy
from rapidfuzz import fuzz, process

left, right = (open(path, encoding="utf-8").read().splitlines() for path in sys.argv[1:3])
for first in range(0, len(left), 1000):
    rows = left[first : first + 1000]
    scores = process.cdist(rows, right, scorer=fuzz.ratio, dtype=numpy.uint8, workers=-1)
    for value, best in zip(rows, scores.argmax(axis=1)):
        print(value, right[best], sep="\t")
