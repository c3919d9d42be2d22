def main(x, y, m, z, s, k):
    N, M = m.shape
    if k % 2 >= N:
        for _ in x:
            s += x[1:].min()
    if M > 0:
        return s
    return s + k % M + y[0]
