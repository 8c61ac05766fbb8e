// The largest sum of a subarray, in one pass.
import java.io.*;

public class Sol {
    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedInputStream(System.in));
        int best = Integer.MIN_VALUE, endingHere = 0;
        for (in.nextToken(); in.nextToken() != StreamTokenizer.TT_EOF; ) {
            endingHere = Math.max(endingHere, 0) + (int) in.nval;
            best = Math.max(best, endingHere);
        }
        System.out.println(best);
    }
}
