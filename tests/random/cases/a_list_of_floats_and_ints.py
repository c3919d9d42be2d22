def main(x, y, m, z, s, k):
    for _ in x:
        s = k
    items = [s]
    for element in x:
        items.append(element * s)
        items.append(0.5)
    items[-1] = 0.25
    return items
