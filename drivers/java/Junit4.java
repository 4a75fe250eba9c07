package judge.driver;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** The driver for JUnit 4, which also runs the tests of JUnit 3. */
public final class Junit4 extends Driver {
  public static void main(String[] arguments) throws IOException {
    new Junit4().start(arguments);
  }

  @Override
  protected List<String> list(List<String> classes) throws ClassNotFoundException {
    return new ArrayList<>(casesIn(classes).keySet());
  }

  @Override
  protected void run(String name, List<String> classes) throws ClassNotFoundException {
    final Description wanted = casesIn(classes).get(name);
    if (wanted == null)
      report("crashed", "the case is not among those that this solution lets the tests define");
    final JUnitCore core = new JUnitCore();
    core.addListener(new RunListener() {
      @Override
      public void testAssumptionFailure(Failure failure) {
        report("skipped", "");
      }
    });
    final Result result = core.run(Request.aClass(wanted.getTestClass()).filterWith(wanted));
    if (!result.wasSuccessful())
      reportFault(result.getFailures().get(0).getException());
    report(result.getRunCount() > 0 ? "passed" : "skipped", "");
  }

  private static Map<String, Description> casesIn(List<String> classes) throws ClassNotFoundException {
    final Map<String, Description> cases = new LinkedHashMap<>();
    for (String name : classes) {
      final Class<?> type = Class.forName(name, false, Junit4.class.getClassLoader());
      if (hasTests(type))
        addCases(Request.aClass(type).getRunner().getDescription(), cases);
    }
    return cases;
  }

  private static boolean hasTests(Class<?> type) {
    if (Modifier.isAbstract(type.getModifiers()))
      return false;
    if (type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type))
      return true;
    return Arrays.stream(type.getMethods()).anyMatch(method -> method.isAnnotationPresent(Test.class));
  }

  private static void addCases(Description node, Map<String, Description> cases) {
    if (node.getMethodName() != null)
      cases.putIfAbsent(nameOf(node.getClassName(), node.getMethodName()), node);
    for (Description child : node.getChildren()) addCases(child, cases);
  }
}
