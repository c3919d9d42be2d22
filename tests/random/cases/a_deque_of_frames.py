from collections import deque

import numpy as np


def main(x, y, m, z, s, k):
    frames = deque([x], maxlen=2)
    for _ in range(k):
        frames.append(frames[-1] * s)
    return np.stack(frames), np.concatenate(frames)
