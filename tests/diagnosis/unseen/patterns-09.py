import sys


def shapes():
    for r in range(1, 6):
        yield 1, [(r, c) for c in range(1, 6)]
    for c in range(1, 6):
        yield 2, [(r, c) for r in range(1, 6)]
    yield 3, [(1, 1), (1, 5), (5, 5), (5, 1)]
    yield 4, [(k, k) for k in range(1, 6)]
    yield 4, [(k, 6 - k) for k in range(1, 6)]


def play(card, calls):
    have = {0}
    for number in calls:
        have.add(number)
        text = []
        for kind, cells in shapes():
            if all(card[cell] in have for cell in cells):
                text.append(f"BINGO #{kind}")
                text.extend(f"{r},{c},{card[r, c] or 'FREE'}" for r, c in cells)
        if text:
            return "\n".join(text)
    return "No BINGO on this card"


def main():
    lines = [ln.split() for ln in sys.stdin if ln.strip()]
    i = 0
    while i < len(lines):
        card = {}
        for r in range(1, 6):
            for c, word in enumerate(lines[i], 1):
                card[r, c] = int(word)
            i += 1
        calls = []
        while int(lines[i][0]) != 0:
            calls.append(int(lines[i][0]))
            i += 1
        i += 1
        print(play(card, calls))
        print()


main()
