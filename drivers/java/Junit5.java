package judge.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The driver for JUnit 5. A method is one case, however often it is repeated or parameterised. */
public final class Junit5 extends Driver {
  private final Launcher launcher = LauncherFactory.create();

  public static void main(String[] arguments) throws IOException {
    new Junit5().start(arguments);
  }

  @Override
  protected List<String> list(List<String> classes) {
    return new ArrayList<>(casesIn(classes).keySet());
  }

  @Override
  protected void run(String name, List<String> classes) {
    final List<DiscoverySelector> wanted = casesIn(classes).get(name);
    if (wanted == null)
      report("crashed", "the case is not among those that this solution lets the tests define");
    final SummaryGeneratingListener listener = new SummaryGeneratingListener();
    launcher.execute(requestFor(wanted), listener);
    final TestExecutionSummary summary = listener.getSummary();
    if (!summary.getFailures().isEmpty())
      reportFault(summary.getFailures().get(0).getException());
    final boolean hasPassed = summary.getTestsSucceededCount() > 0 && summary.getTestsAbortedCount() == 0;
    report(hasPassed ? "passed" : "skipped", "");
  }

  private static LauncherDiscoveryRequest requestFor(List<DiscoverySelector> selectors) {
    return LauncherDiscoveryRequestBuilder.request().selectors(selectors).build();
  }

  private Map<String, List<DiscoverySelector>> casesIn(List<String> classes) {
    final List<DiscoverySelector> selectors = new ArrayList<>();
    for (String name : classes) selectors.add(DiscoverySelectors.selectClass(name));
    final TestPlan plan = launcher.discover(requestFor(selectors));
    final Map<String, List<DiscoverySelector>> cases = new LinkedHashMap<>();
    for (TestIdentifier root : plan.getRoots()) addCases(plan, root, cases);
    return cases;
  }

  private static void addCases(TestPlan plan, TestIdentifier node, Map<String, List<DiscoverySelector>> cases) {
    if (node.getSource().orElse(null) instanceof MethodSource method) {
      final String name = nameOf(method.getClassName().replace('$', '/'), method.getMethodName()).replace('/', '.');
      cases.computeIfAbsent(name, key -> new ArrayList<>()).add(DiscoverySelectors.selectUniqueId(node.getUniqueId()));
      return;
    }
    for (TestIdentifier child : plan.getChildren(node)) addCases(plan, child, cases);
  }
}
