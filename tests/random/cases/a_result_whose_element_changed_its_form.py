def main(x, y, m, z, s, k):
    items = [x * s for _ in range(len(y) + 1)]
    items[-1] = m * s
    return items
