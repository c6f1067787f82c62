import java.io.*;
import java.util.*;

class Main {
    static int[][] grid = new int[5][5];
    static Set<Integer> calls = new HashSet<>();
    static StringBuilder report;

    static void test(int kind, List<int[]> cells) {
        for (int[] c : cells)
            if (grid[c[0]][c[1]] != 0 && !calls.contains(grid[c[0]][c[1]])) return;
        report.append("BINGO #" + kind + "\n");
        for (int[] c : cells) {
            int v = grid[c[0]][c[1]];
            report.append((c[0] + 1) + "," + (c[1] + 1) + "," + (v == 0 ? "FREE" : "" + v) + "\n");
        }
    }

    static List<int[]> line(int r, int c, int dr, int dc) {
        List<int[]> res = new ArrayList<>();
        for (int i = 0; i < 5; i++) res.add(new int[]{r + i * dr, c + i * dc});
        return res;
    }

    static void testAll() {
        for (int i = 0; i < 5; i++) test(1, line(i, 0, 0, 1));
        for (int i = 0; i < 5; i++) test(2, line(0, i, 1, 0));
        test(3, Arrays.asList(new int[]{0, 0}, new int[]{0, 4}, new int[]{4, 0}, new int[]{4, 4}));
        test(4, line(0, 0, 1, 1));
        test(4, line(0, 4, 1, -1));
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        while (st.nextToken() != StreamTokenizer.TT_EOF) {
            st.pushBack();
            for (int i = 0; i < 25; i++) {
                st.nextToken();
                grid[i / 5][i % 5] = (int) st.nval;
            }
            calls.clear();
            report = new StringBuilder();
            while (st.nextToken() != StreamTokenizer.TT_EOF && st.nval != 0) {
                calls.add((int) st.nval);
            }
            testAll();
            if (report.length() == 0) report.append("No BINGO on this card.\n");
            System.out.println(report);
        }
    }
}
