import java.io.*;

class Main {
    static StreamTokenizer st = new StreamTokenizer(new BufferedInputStream(System.in));

    static int ni() throws IOException {
        st.nextToken();
        return (int) st.nval;
    }

    public static void main(String[] args) throws IOException {
        PrintWriter pw = new PrintWriter(System.out);
        int n = ni();
        int[] cell = new int[25];
        int[] time = new int[76];
        int[] start = {0, 5, 10, 15, 20, 0, 1, 2, 3, 4, 0, 4};
        int[] step = {1, 1, 1, 1, 1, 5, 5, 5, 5, 5, 6, 4};
        int best = Integer.MAX_VALUE;
        while (n-- > 0) {
            for (int i = 0; i < 25; i++) cell[i] = i == 12 ? 0 : ni();
            for (int i = 1; i <= 75; i++) time[ni()] = i;
            for (int l = 0; l < 12; l++) {
                int last = 0;
                for (int k = 0; k < 5; k++) last = Math.max(last, time[cell[start[l] + k * step[l]]]);
                best = Math.min(best, last);
            }
            pw.println("BINGO after " + best + " numbers anounced");
        }
        pw.flush();
    }
}
