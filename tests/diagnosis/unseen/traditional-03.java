import java.util.Scanner;

class Main {
    static boolean wins(boolean[][] m) {
        for (int i = 0; i < 5; i++) {
            if (m[i][0] && m[i][1] && m[i][2] && m[i][3] && m[i][4]) return true;
            if (m[0][i] && m[1][i] && m[2][i] && m[3][i] && m[4][i]) return true;
        }
        return (m[0][0] && m[1][1] && m[3][3] && m[4][4]) || (m[0][4] && m[1][3] && m[3][1] && m[4][0]);
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int games = input.nextInt();
        for (int g = 0; g < games; g++) {
            int[][] card = new int[5][5];
            boolean[][] marked = new boolean[5][5];
            for (int r = 0; r < 5; r++) {
                for (int c = 0; c < 5; c++) {
                    if (r == 2 && c == 2) marked[r][c] = true;
                    else card[r][c] = input.nextInt();
                }
            }
            int announced = 0;
            while (!wins(marked)) {
                int ball = input.nextInt();
                announced++;
                for (int r = 0; r < 5; r++)
                    for (int c = 0; c < 5; c++)
                        if (card[r][c] == ball) marked[r][c] = true;
            }
            input.nextLine();
            System.out.println("BINGO after " + announced + " numbers announced");
        }
    }
}
