def read_card():
    rows = [list(map(int, input().split())) for _ in range(5)]
    rows[2].insert(2, None)
    return rows


def has_bingo(rows):
    empty = [None] * 5
    for i in range(5):
        if rows[i] == empty or [row[i] for row in rows] == empty:
            return True
    if [rows[i][i] for i in range(5)] == empty:
        return True
    return [rows[i][4 - i] for i in range(5)] == empty


for game in range(int(input())):
    card = read_card()
    numbers = []
    while len(numbers) < 75:
        numbers += map(int, input().split())
    count = 0
    for number in numbers:
        for row in card:
            if number in row:
                row[row.index(number)] = None
                count += 1
        if has_bingo(card):
            break
    print("BINGO after {} numbers announced".format(count))
