// AC: a set that remembers its order serves as both the queue and the board
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.LinkedHashSet;
import java.util.Set;

public class LinkedSquares {
    static String play(String moves) {
        Set<Integer> body = new LinkedHashSet<>();
        for (int square = 2511; square <= 2530; square++) body.add(square);
        int[] step = {-100, 1, 100, -1};
        int head = 2530;
        for (int move = 1; move <= moves.length(); move++) {
            head += step["NESW".indexOf(moves.charAt(move - 1))];
            int row = head / 100, col = head % 100;
            if (row == 0 || row == 51 || col == 0 || col == 51) return "ran off the board on move " + move;
            body.remove(body.iterator().next());
            if (!body.add(head)) return "ran into itself on move " + move;
        }
        return "successfully made all " + moves.length() + " moves";
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        while (Integer.parseInt(in.readLine().trim()) != 0) {
            out.append("The worm ").append(play(in.readLine().trim())).append(".\n");
        }
        System.out.print(out);
    }
}
