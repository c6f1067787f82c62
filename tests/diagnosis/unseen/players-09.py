import sys
from collections import defaultdict, Counter


def solve():
    it = iter(sys.stdin.read().split())
    n = int(next(it))
    names = []
    places = defaultdict(list)
    for p in range(n):
        names.append(next(it))
        for k in range(25):
            places[int(next(it))].append((p, k // 5, k % 5))
    m = int(next(it))
    cnt = Counter()
    winners = set()
    for _ in range(m):
        for p, r, c in places[int(next(it))]:
            keys = [(p, 'r', r), (p, 'c', c)]
            if r == c:
                keys.append((p, 'd', 0))
            if r + c == 4:
                keys.append((p, 'd', 1))
            for key in keys:
                cnt[key] += 1
                if cnt[key] == 5:
                    winners.add(p)
        if winners:
            break
    print(len(winners))
    for p in sorted(winners):
        print(names[p])


if __name__ == "__main__":
    solve()
