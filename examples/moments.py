"""A whole detector: the long axis of the image's edges."""

import cmath
import json
import sys
from pathlib import Path

for line in sys.stdin:
    question = json.loads(line)
    width = question["width"]
    green = Path(question["pixels"]).read_bytes()[1::3]
    steps = enumerate(zip(green, green[1:], green[width:]))
    edges = [complex(i % width, i // width) for i, v in steps if max(v) - min(v) > 20]
    axes = []
    if edges:
        middle = sum(edges) / len(edges)
        reach = 2 * cmath.sqrt(sum((p - middle) ** 2 for p in edges) / len(edges))
        a, b = middle - reach, middle + reach
        axes.append([a.real, a.imag, b.real, b.imag, 1.0])
    print(json.dumps({"id": question["id"], "axes": axes}), flush=True)
