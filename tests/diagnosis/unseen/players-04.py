n = int(input())
people = []
for _ in range(n):
    name = input().strip()
    people.append((name, [list(map(int, input().split())) for _ in range(5)]))
input()
balls = set(map(int, input().split()))

res = []
for name, b in people:
    lines = b + list(zip(*b))
    lines.append([b[i][i] for i in range(5)])
    lines.append([b[i][-i] for i in range(5)])
    if any(set(l) <= balls for l in lines):
        res.append(name)

print(len(res))
for name in res:
    print(name)
