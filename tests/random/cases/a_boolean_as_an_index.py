def main(x, y, m, z, s, k):
    x[y.sum() > 0] += s
    z[k > 0] = z[None] * 2
    return x, z
