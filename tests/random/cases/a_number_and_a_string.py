def main(x, y, m, z, s, k):
    return x.sum() == "a", "a" != z.sum(), s == "a", x.sum() is None
