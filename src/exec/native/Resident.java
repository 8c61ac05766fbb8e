import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;

/** Runs a program once for each request, in a class loader of its own. resident.rs is the other end. */
public final class Resident {
    /** The classes that keep no state between runs, or only such as is reset here. */
    private static final Pattern ALLOWED = Pattern.compile(
        "java/(lang/(?!Runtime$|Process|ClassLoader|ThreadGroup|Security|Module|StackWalker)[^/]+"
        + "|lang/(invoke/(LambdaMetafactory|MethodHandles|MethodHandles\\$Lookup)|runtime/.+)"
        + "|util/(?!Timer|TimeZone|ServiceLoader|Formatter|ResourceBundle)((function|stream|regex|concurrent/atomic)/)?[^/]+"
        + "|util/concurrent/ThreadLocalRandom|(math|text|nio/charset|awt/geom)/[^/]+|awt/Point"
        + "|io/(?!File(?!NotFound)|RandomAccess|Console|Object)[^/]+)");
    private static final Pattern FORBIDDEN_METHOD = Pattern.compile(
        "forName|lookup|publicLookup|privateLookupIn|get(Declared|Method|Field|Constructor|ClassLoader|Resource|AllStack).*"
        + "|(set|clear|get)Propert(ies)|(set|clear)Property|setDefaultUncaught.*|load(Library)?|parallel.*|inheritedChannel");
    private static final int MOST_OUTPUT = 8 << 20;

    private static final Map<String, byte[]> classes = new HashMap<>();
    private static ByteArrayOutputStream output;
    /** What had been written when the program ended well. Null until then. */
    private static byte[] result;
    private static boolean isOver;

    /** Takes the place of System.exit. The thread never goes on, and whatever it prints later is dropped. */
    public static void exit(int status) {
        end(status == 0);
        throw new Error("exit");
    }

    private static synchronized void end(boolean isClean) {
        if (!isOver && isClean && output.size() <= MOST_OUTPUT) result = output.toByteArray();
        isOver = true;
    }

    public static void main(String[] own) throws Exception {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream replies =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
        replies.writeBoolean(load(Paths.get(own[0])));
        Locale locale = Locale.getDefault();
        ThreadGroup group = new ThreadGroup("main") {
            @Override public void uncaughtException(Thread thread, Throwable cause) { end(false); }
        };
        for (;;) {
            replies.flush();
            String[] args = new String[requests.readInt()];
            for (int i = 0; i < args.length; i++) args[i] = new String(part(requests), StandardCharsets.UTF_8);
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(part(requests))));
            output = new ByteArrayOutputStream();
            System.setOut(new PrintStream(new BufferedOutputStream(output), true));
            System.setErr(new PrintStream(new ByteArrayOutputStream()));
            Locale.setDefault(locale);
            result = null;
            isOver = false;
            new Thread(group, () -> start(own[1], args), "main").start();
            // A thread that never ends makes the judge give this machine up.
            for (Thread[] living = new Thread[1]; group.enumerate(living) > 0; ) {
                if (living[0].isDaemon()) end(false);
                living[0].join();
            }
            end(true);
            replies.writeInt(result == null ? -1 : result.length);
            if (result != null) replies.write(result);
        }
    }

    private static void start(String main, String[] args) {
        ClassLoader loader = new ClassLoader(Resident.class.getClassLoader()) {
            @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] code = classes.get(name.replace('.', '/'));
                if (code == null) return super.loadClass(name, resolve);
                Class<?> known = findLoadedClass(name);
                return known != null ? known : defineClass(name, code, 0, code.length);
            }
        };
        try {
            java.lang.reflect.Method method = loader.loadClass(main).getMethod("main", String[].class);
            method.setAccessible(true);
            method.invoke(null, (Object) args);
        } catch (Throwable cause) {
            end(false);
        }
    }

    private static byte[] part(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    /** Returns whether all of the program's classes can be run here. */
    private static boolean load(Path folder) throws IOException {
        for (Path file : (Iterable<Path>) Files.walk(folder)::iterator) {
            String name = folder.relativize(file).toString();
            if (name.endsWith(".class")) classes.put(name.substring(0, name.length() - 6), Files.readAllBytes(file));
        }
        for (Map.Entry<String, byte[]> entry : classes.entrySet()) entry.setValue(redirectExit(entry.getValue()));
        return !classes.containsValue(null) && !classes.containsKey("Resident");
    }

    /** The class with its calls of System.exit sent here, or null if it uses what is not allowed. See JVMS 4.4. */
    private static byte[] redirectExit(byte[] code) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(code);
        int count = in.getChar(8), end = 10;
        int[] starts = new int[count];
        String[] texts = new String[count];
        for (int i = 1; i < count; i++) {
            int tag = code[starts[i] = end];
            if (tag == 1) texts[i] = new String(code, end + 3, in.getChar(end + 1), StandardCharsets.ISO_8859_1);
            if (tag == 5 || tag == 6) i++;
            end += tag == 1 ? 3 + texts[i].length() : tag == 5 || tag == 6 ? 9 : tag == 15 ? 4
                : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
        }
        for (int start : starts) {
            if (start > 0 && code[start] == 7) {
                String name = texts[in.getChar(start + 1)];
                if (!name.startsWith("[") && !classes.containsKey(name) && !ALLOWED.matcher(name).matches()) return null;
            } else if (start > 0 && (code[start] == 10 || code[start] == 11)) {
                String owner = texts[in.getChar(starts[in.getChar(start + 1)] + 1)];
                int signature = starts[in.getChar(start + 3)];
                String method = texts[in.getChar(signature + 1)], type = texts[in.getChar(signature + 3)];
                boolean opensFile = owner.startsWith("java/io/Print") && method.equals("<init>") && type.startsWith("(Ljava/lang/S");
                if (opensFile || owner.startsWith("java/") && FORBIDDEN_METHOD.matcher(method).matches()) return null;
                if (owner.equals("java/lang/System") && method.equals("exit")) in.putChar(start + 1, (char) (count + 1));
            }
        }
        in.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(code, 0, end);
        out.write(1);
        out.writeUTF("Resident");
        out.write(7);
        out.writeChar(count);
        out.write(code, end, code.length - end);
        return count > 65000 ? null : bytes.toByteArray();
    }
}
