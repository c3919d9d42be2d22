def main(x, y, m, z, s, k):
    for flat in (m.T.reshape(-1), m[::-1].ravel(), m[:, ::-1].reshape(-1)):
        flat[::2] += s
    return m
