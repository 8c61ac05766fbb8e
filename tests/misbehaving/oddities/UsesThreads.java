// AC: runs in a thread with a large stack, and keeps a temporary file.
import java.io.File;

public class UsesThreads {
    public static void main(String[] args) throws Exception {
        if (!new File("notes.txt").createNewFile()) return;
        new Thread(null, () -> System.out.println("ok"), "deep", 1 << 26).start();
    }
}
