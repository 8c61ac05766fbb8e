// WA: only the first game is answered
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class FirstGameOnly {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int n = scanner.nextInt();
        char[] moves = scanner.next().toCharArray();
        List<List<Integer>> worm = new ArrayList<>();
        for (int x = 11; x <= 30; x++) worm.add(List.of(x, 25));
        int x = 30, y = 25;
        for (int i = 0; i < n; i++) {
            if (moves[i] == 'N') y--;
            else if (moves[i] == 'S') y++;
            else if (moves[i] == 'W') x--;
            else x++;
            worm.remove(0);
            boolean outside = Math.min(x, y) < 1 || Math.max(x, y) > 50;
            if (outside || worm.contains(List.of(x, y))) {
                String how = outside ? "off the board" : "into itself";
                System.out.println("The worm ran " + how + " on move " + (i + 1) + ".");
                return;
            }
            worm.add(List.of(x, y));
        }
        System.out.println("The worm successfully made all " + n + " moves.");
    }
}
