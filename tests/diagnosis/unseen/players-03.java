import java.util.ArrayList;
import java.util.Scanner;

class Main {
    static final int BALLS = 90;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        String[] names = new String[n];
        int[][][] boards = new int[n][5][5];
        for (int p = 0; p < n; p++) {
            names[p] = sc.next();
            for (int i = 0; i < 5; i++)
                for (int j = 0; j < 5; j++)
                    boards[p][i][j] = sc.nextInt();
        }
        boolean[] drawn = new boolean[BALLS];
        int m = sc.nextInt();
        for (int i = 0; i < m; i++) drawn[sc.nextInt()] = true;

        ArrayList<String> winners = new ArrayList<>();
        for (int p = 0; p < n; p++) {
            int[] count = new int[12];
            for (int i = 0; i < 5; i++) {
                for (int j = 0; j < 5; j++) {
                    if (!drawn[boards[p][i][j]]) continue;
                    count[i]++;
                    count[5 + j]++;
                    if (i == j) count[10]++;
                    if (i + j == 4) count[11]++;
                }
            }
            for (int c : count) {
                if (c == 5) {
                    winners.add(names[p]);
                    break;
                }
            }
        }
        System.out.println(winners.size());
        for (String w : winners) System.out.println(w);
    }
}
