/* A contestant's solution of patterns, for timing `test`. With "slip" it never marks 99; with "hang" it loops on a loss. */
#include <stdio.h>

static int card[25], marked[25];

static int report(int kind, int first, int step, int cells) {
  static const int corners[] = {0, 4, 20, 24};
  for (int i = 0; i < cells; i++)
    if (!marked[kind == 3 ? corners[i] : first + i * step]) return 0;
  printf("BINGO #%d\n", kind);
  for (int i = 0; i < cells; i++) {
    int cell = kind == 3 ? corners[i] : first + i * step;
    if (card[cell]) printf("%d,%d,%d\n", cell / 5 + 1, cell % 5 + 1, card[cell]);
    else printf("%d,%d,FREE\n", cell / 5 + 1, cell % 5 + 1);
  }
  return 1;
}

static int look(void) {
  int won = 0;
  for (int row = 0; row < 5; row++) won |= report(1, 5 * row, 1, 5);
  for (int column = 0; column < 5; column++) won |= report(2, column, 5, 5);
  won |= report(3, 0, 0, 4);
  won |= report(4, 0, 6, 5);
  return won | report(4, 4, 4, 5);
}

int main(int argc, char **argv) {
  volatile char fault = argc > 1 ? argv[1][0] : 0;
  while (scanf("%d", card) == 1) {
    for (int i = 1; i < 25; i++)
      if (scanf("%d", card + i) != 1) return 1;
    for (int i = 0; i < 25; i++) marked[i] = card[i] == 0;
    int call, won = look();
    while (scanf("%d", &call) == 1 && call != 0) {
      if (won || (fault == 's' && call == 99)) continue;
      for (int i = 0; i < 25; i++) marked[i] |= card[i] == call;
      won = look();
    }
    while (!won && fault == 'h') continue;
    puts(won ? "" : "No BINGO on this card.\n");
  }
  return 0;
}
