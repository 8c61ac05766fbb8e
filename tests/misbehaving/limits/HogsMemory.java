// MLE: dies of OutOfMemoryError.
public class HogsMemory {
    public static void main(String[] args) {
        byte[][] blocks = new byte[1024][1 << 20];
        System.out.println(blocks.length == 1024 ? "ok" : "?");
    }
}
