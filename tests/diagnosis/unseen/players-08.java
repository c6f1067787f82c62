import java.io.*;
import java.util.*;

class Main {
    static class Player {
        String name;
        int[][] board = new int[5][5];

        boolean hasBingo(Set<Integer> balls) {
            boolean[][] on = new boolean[5][5];
            for (int r = 0; r < 5; r++)
                for (int c = 0; c < 5; c++)
                    on[r][c] = balls.contains(board[r][c]);
            on[2][2] = true;
            boolean down = true, up = true;
            for (int r = 0; r < 5; r++) {
                boolean row = true, col = true;
                for (int c = 0; c < 5; c++) {
                    row &= on[r][c];
                    col &= on[c][r];
                }
                if (row || col) return true;
                down &= on[r][r];
                up &= on[4 - r][r];
            }
            return down || up;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(br.readLine().trim());
        List<Player> players = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            Player p = new Player();
            p.name = br.readLine().trim();
            for (int r = 0; r < 5; r++) {
                StringTokenizer st = new StringTokenizer(br.readLine());
                for (int c = 0; c < 5; c++) p.board[r][c] = Integer.parseInt(st.nextToken());
            }
            players.add(p);
        }
        br.readLine();
        Set<Integer> balls = new HashSet<>();
        StringTokenizer st = new StringTokenizer(br.readLine());
        while (st.hasMoreTokens()) balls.add(Integer.parseInt(st.nextToken()));

        List<String> out = new ArrayList<>();
        for (Player p : players) if (p.hasBingo(balls)) out.add(p.name);
        System.out.println(out.size());
        if (!out.isEmpty()) System.out.println(String.join(" ", out));
    }
}
