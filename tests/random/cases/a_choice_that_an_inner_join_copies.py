import numpy as np


def main(x, y, m, z, s, k):
    for i in range(len(x)):
        y[:1] = s
        for _ in range(3):
            if s > 1:
                i -= z[0]
            elif y.sum() > 0:
                k = z[-1]
            else:
                z = z % 29
        y = np.sin(y)
    return y, z, k
