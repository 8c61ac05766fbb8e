// WA: any name that starts with END is taken for the end of the input
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

public class EndAsPrefix {
    static class Visit {
        final int row, col, count;
        final char heading;
        final String text;

        Visit(int fromRow, int fromCol, char heading, int before, String soFar) {
            this.heading = heading;
            row = fromRow + (heading == 'S' ? 1 : heading == 'N' ? -1 : 0);
            col = fromCol + (heading == 'E' ? 1 : heading == 'W' ? -1 : 0);
            count = before + 1;
            text = soFar + (before % 10 == 0 ? "\n  (" : " (") + row + "," + col + ")";
        }

        Visit turn(char turn) {
            char to = "WNESWN".charAt("NESW".indexOf(heading) + "LFR".indexOf(turn));
            return new Visit(row, col, to, count, text);
        }
    }

    static String solve(Scanner input) {
        String[] head = input.nextLine().split(" ");
        Map<String, String> signs = new HashMap<>();
        for (String[] f = input.nextLine().split(" "); f.length > 1; f = input.nextLine().split(" ")) {
            for (int i = 2; i < f.length - 1; i++) signs.put(f[0] + f[1] + f[i].charAt(0), f[i].substring(1));
        }
        int row = Integer.parseInt(head[0]), col = Integer.parseInt(head[1]);
        List<Visit> visits = new ArrayList<>();
        visits.add(new Visit(row, col, head[2].charAt(0), 1, "  (" + row + "," + col + ")"));
        for (int i = 0; i < visits.size(); i++) {
            Visit visit = visits.get(i);
            String place = "" + visit.row + visit.col;
            if (place.equals(head[3] + head[4])) return visit.text;
            String turns = signs.remove(place + visit.heading);
            if (turns == null) continue;
            for (char turn : turns.toCharArray()) visits.add(visit.turn(turn));
        }
        return "  No Solution Possible";
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        for (String name = input.nextLine(); !name.startsWith("END"); name = input.nextLine()) {
            System.out.println(name + "\n" + solve(input));
        }
    }
}
