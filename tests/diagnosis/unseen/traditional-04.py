import sys

v = [int(x) for x in sys.stdin.read().split()]
for g in range(v[0]):
    game = v[1 + 99 * g:100 + 99 * g]
    card, order = game[:24], game[24:]
    turn = [order.index(x) + 1 for x in card]
    turn.insert(13, 0)
    lines = [turn[i:i + 5] for i in range(0, 25, 5)]
    lines += [turn[i::5] for i in range(5)]
    lines += [turn[::6], turn[4:21:4]]
    print("BINGO after", min(map(max, lines)), "numbers announced")
