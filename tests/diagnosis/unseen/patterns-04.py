import sys

data = list(map(int, sys.stdin.read().split()))
R = range(5)
groups = [(1, [(r, c) for c in R]) for r in R]
groups += [(2, [(r, c) for r in R]) for c in R]
groups.append((3, [(0, 0), (0, 4), (4, 0), (4, 4)]))
groups.append((4, [(i, i) for i in R]))
groups.append((4, [(i, 4 - i) for i in R]))

p = 0
while p + 25 <= len(data):
    card = [data[p + 5 * r:p + 5 * r + 5] for r in R]
    end = data.index(0, p + 25)
    calls = data[p + 25:end]
    p = end + 1

    marked = set()
    if card[2][2] == 0:
        marked.add((2, 2))
    for x in calls:
        marked |= {(r, c) for r in R for c in R if card[r][c] == x}
        wins = [g for g in groups if marked.issuperset(g[1])]
        if wins:
            for kind, cells in wins:
                print("BINGO #%d" % kind)
                for r, c in cells:
                    print(r + 1, c + 1, card[r][c] or "FREE", sep=",")
            break
    else:
        print("No BINGO on this card.")
    print()
