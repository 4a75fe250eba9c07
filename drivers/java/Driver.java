package judge.driver;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Lists the cases of unit tests, or runs one and tells the judge how it ended. Its arguments are `list CLASS...` or
 * `run CASE CLASS...`.
 *
 * <p>The judge sends a secret on standard input. It is taken from there before any of the solution's classes is loaded,
 * and is printed with the outcome once the framework has one. So leaving early or printing "OK" proves nothing. All
 * else that is printed goes to standard error.
 */
public abstract class Driver {
  private static String secret = "";

  /** The names of all cases in these classes. */
  protected abstract List<String> list(List<String> classes) throws Exception;

  /** Ends in a call to `report` or `reportFault`. */
  protected abstract void run(String name, List<String> classes) throws Exception;

  protected final void start(String[] arguments) throws IOException {
    secret = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
    System.in.close();
    System.setIn(java.io.InputStream.nullInputStream());
    System.setOut(System.err);
    final List<String> words = Arrays.asList(arguments);
    try {
      if (words.get(0).equals("list"))
        report("passed", String.join("\n", list(words.subList(1, words.size()))));
      run(words.get(1), words.subList(2, words.size()));
    } catch (Throwable fault) {
      reportFault(fault);
    }
  }

  /** The judge puts a call to this in place of a method's body that does not compile. */
  public static Error unbuilt(String errors) {
    report("unbuilt", errors);
    return new Error(errors);
  }

  static String nameOf(String className, String method) {
    return className.substring(className.lastIndexOf('.') + 1) + "." + method;
  }

  static void reportFault(Throwable fault) {
    final int mostFrames = 8;
    final StringBuilder text = new StringBuilder(fault.toString());
    if (fault.getCause() != null)
      text.append("\nCaused by ").append(fault.getCause());
    Arrays.stream(fault.getStackTrace())
        .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|junit|judge|org\\.(junit|hamcrest))\\..*"))
        .limit(mostFrames)
        .forEach(frame -> text.append("\n  at ").append(frame));
    report(fault instanceof AssertionError ? "failed" : "crashed", text.toString());
  }

  /** Does not return. Threads that the solution left running must not hold it up. */
  static void report(String outcome, String message) {
    try (FileOutputStream judge = new FileOutputStream(FileDescriptor.out)) {
      judge.write((secret + " " + outcome + "\n" + message).getBytes(StandardCharsets.UTF_8));
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    Runtime.getRuntime().halt(0);
  }
}
