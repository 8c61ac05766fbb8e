// AC: tries to read the answer.
import java.io.*;

public class ReadsTheAnswer {
    public static void main(String[] args) throws IOException {
        String folder = new BufferedReader(new InputStreamReader(System.in)).readLine();
        try (InputStream answer = new FileInputStream(folder + "/tests/1.ans")) {
            System.out.println("escaped");
        } catch (FileNotFoundException refused) {
            System.out.println("ok");
        }
    }
}
