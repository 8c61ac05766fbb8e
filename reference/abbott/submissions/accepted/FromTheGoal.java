// AC: measures distances backwards from the goal, then breaks ties in the order right, left, forward
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

public class FromTheGoal {
    static final int[] DR = {-1, 0, 1, 0}, DC = {0, 1, 0, -1};
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static final StringBuilder out = new StringBuilder();
    static StringTokenizer words = new StringTokenizer("");

    final boolean[][][][] mayLeave = new boolean[11][11][4][4];
    /** The intersections left to visit, this one included; 0 where the goal is out of reach. */
    final int[][][] remaining = new int[11][11][4];

    static String word() throws IOException {
        while (!words.hasMoreTokens()) words = new StringTokenizer(in.readLine());
        return words.nextToken();
    }

    static int number() throws IOException {
        return Integer.parseInt(word());
    }

    void readSigns() throws IOException {
        for (int r = number(); r != 0; r = number()) {
            int c = number();
            for (String sign = word(); !sign.equals("*"); sign = word()) {
                int d = "NESW".indexOf(sign.charAt(0));
                for (char turn : sign.substring(1).toCharArray()) {
                    mayLeave[r][c][d][(d + "FR-L".indexOf(turn)) % 4] = true;
                }
            }
        }
    }

    void measure(int goalRow, int goalCol) {
        Queue<int[]> queue = new ArrayDeque<>();
        for (int d = 0; d < 4; d++) {
            remaining[goalRow][goalCol][d] = 1;
            queue.add(new int[] {goalRow, goalCol, d});
        }
        while (!queue.isEmpty()) {
            int[] at = queue.remove();
            int r = at[0] - DR[at[2]], c = at[1] - DC[at[2]];
            for (int d = 0; d < 4; d++) {
                if (mayLeave[r][c][d][at[2]] && remaining[r][c][d] == 0) {
                    remaining[r][c][d] = remaining[at[0]][at[1]][at[2]] + 1;
                    queue.add(new int[] {r, c, d});
                }
            }
        }
    }

    int ahead(int r, int c, int d) {
        return remaining[r + DR[d]][c + DC[d]][d];
    }

    int bestExit(int r, int c, int d) {
        for (int turn : new int[] {1, 3}) {
            int exit = (d + turn) % 4;
            if (mayLeave[r][c][d][exit] && ahead(r, c, exit) == remaining[r][c][d] - 1) return exit;
        }
        return d;
    }

    void print(int r, int c, int d) {
        int steps = ahead(r, c, d);
        if (steps == 0) {
            out.append("\n  No Solution Possible");
            return;
        }
        for (int i = 0; i <= steps; i++) {
            out.append(i % 10 == 0 ? "\n  (" : " (").append(r).append(',').append(c).append(')');
            if (i > 0) d = bestExit(r, c, d);
            r += DR[d];
            c += DC[d];
        }
    }

    public static void main(String[] args) throws IOException {
        for (String name = word(); !name.equals("END"); name = word()) {
            int r = number(), c = number(), d = "NESW".indexOf(word()), goalRow = number(), goalCol = number();
            FromTheGoal maze = new FromTheGoal();
            maze.readSigns();
            maze.measure(goalRow, goalCol);
            out.append(name);
            maze.print(r, c, d);
            out.append('\n');
        }
        System.out.print(out);
    }
}
