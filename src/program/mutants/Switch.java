final class Switch_ {
    private static final boolean[] seen = new boolean[65535];
    private static final int chosen = choice();

    private static int choice() {
        try (java.io.BufferedReader file = new java.io.BufferedReader(new java.io.FileReader("countercase-mutant"))) {
            return java.lang.Integer.parseInt(file.readLine());
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }

    static boolean on(int number) {
        if (chosen == -1 && !seen[number]) {
            seen[number] = true;
            try (java.io.Writer file = new java.io.FileWriter("TRACE_FILE", true)) {
                file.write(number + "\n");
            } catch (java.io.IOException error) {
                throw new java.lang.Error(error);
            }
        }
        return number == chosen;
    }
}
