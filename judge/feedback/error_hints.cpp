// Well-known reasons in what Python, Java and the other runtimes say when they end a program.

#include <boost/regex.hpp>

#include "judge/feedback/crash.hpp"
#include "judge/feedback/hints.hpp"
#include "judge/language/project.hpp"

namespace judge {
namespace {

/// The hint is a fixed sentence, since the program may have written all of its standard error itself.
struct ErrorSign {
  const char* pattern;
  const char* hint;
};

constexpr const char* kPastTheEnd =
    "The program reads past the end of the input: there is no more input left. Read only what the statement "
    "describes, and do not wait for Enter at the end.";
constexpr const char* kOnOneLine =
    "The program takes a whole line for one number, but a line of the input can hold several; split it first.";

constexpr std::array kErrorSigns{
    ErrorSign{
        R"(^EOFError|NoSuchElementException[^\n]{0,100}\n\s{0,20}at [\w./]{0,60}Scanner|^panic: (?:unexpected )?EOF|UnexpectedEof)"
        R"(|NumberFormatException: (?:null|Cannot parse null)|readLine.." is null|java\.io\.EOFException)",
        kPastTheEnd},
    ErrorSign{R"(^ValueError: (?:invalid literal[^\n]*|could not convert[^\n]*): b?'(?:\\n)?'$|expected \d+, got 0\))"
              R"(|NumberFormatException: (?:For input string: ""|empty String)|Parse\w+Error \{ kind: Empty)",
              "The program takes an empty line, or the end of the input, for a number."},
    ErrorSign{R"(^ValueError: (?:invalid literal[^\n]*|could not convert[^\n]*): b?'[-\d.]+ +[-\d.])"
              R"(|NumberFormatException: For input string: "[-\d.]+ +[-\d.])",
              kOnOneLine},
    ErrorSign{
        R"(^ValueError: (?:not enough|too many) values to unpack(?![^\n]*got 0))",
        "A line or a list has another number of values than the program unpacks; check how the input is laid out."},
    ErrorSign{
        R"(InputMismatchException|NumberFormatException: For input string: "-?\d{10,}"|kind: (?:Pos|Neg)Overflow)",
        "The input has something other than the program reads there, such as a number that is too large for an "
        "`int`."},
    ErrorSign{
        R"(Parse\w+Error \{ kind: Invalid)",
        "What the program parses is not one number; `read_line` keeps the line's end, so trim and split it first."},
    ErrorSign{R"(^ValueError: Exceeds the limit \(\d+[^\n]*integer string conversion)",
              "Python converts numbers of at most 4300 digits to and from text; call `sys.set_int_max_str_digits(0)` "
              "first."},
    ErrorSign{R"(^RecursionError)",
              "Python allows 1000 nested calls by default. If the recursion is meant to go deeper, raise the recursion "
              "limit with `sys.setrecursionlimit(10**6)`."},
    ErrorSign{R"(^NameError: name '(?:raw_input|xrange|unicode|long|unichr|reduce|cmp)' is not defined)"
              R"(|^AttributeError: [^\n]*'(?:iteritems|itervalues|iterkeys|has_key|maxint)')",
              "This is Python 2, and the judge runs Python 3: use `input`, `range`, `int` and `items`."},
    ErrorSign{R"(^NameError: name '(?:display|get_ipython)' is not defined)",
              "A notebook runs here as a plain script, without Jupyter's functions; use `print`."},
    ErrorSign{R"(^ImportError: attempted relative import)",
              "A relative import needs its package; hand in the whole folder, or import the module by its name."},
    ErrorSign{R"(Read-only file system|^PermissionError: \[Errno 13\]|\(Permission denied\)|AccessDeniedException)"
              R"(|EROFS|EACCES|No usable temporary directory|ReadOnlyFilesystem|read-only file system)",
              "The program tries to write a file, or to open one outside its folder, which the judge does not allow. "
              "Keep data in memory, and print only the answer."},
    ErrorSign{R"(^FileNotFoundError(?![^\n]*temporary)|\(No such file or directory\)|NoSuchFileException|ENOENT)"
              R"(|kind: NotFound|: no such file or directory|^Runtime error 2 |EInOutError: File not found)",
              "The program opens a file that is not here. Its own data files must be handed in with it, and a file "
              "with a test's input is never passed on."},
    ErrorSign{
        R"(^(?:OSError|PermissionError|BlockingIOError): \[Errno (?:1|38)\]|Cannot run program|spawn\w{0,8} \S{0,200} ?E[A-Z]+)",
        "The program asks the system for something that the judge does not allow, such as starting another "
        "process or using the network."},
    ErrorSign{R"(HeadlessException|AWTError|libawt|TclError|No module named '_?tkinter')",
              "The program opens a window, and the judge has no screen; read standard input and print the answer."},
    ErrorSign{R"(Main method (?:is not static|not found))",
              "The judge's Java starts a program only from `public static void main(String[] args)`; other forms of "
              "`main` need Java 25."},
    ErrorSign{R"re(because (?:the return value of )?"[^"\n]{0,100}console(?:\(\))?" is null)re",
              "`System.console()` is null when the input is not a keyboard; read `System.in`."},
    ErrorSign{R"(^ReferenceError: (?:prompt|alert|document|window|readline|print) is not defined)",
              "The judge runs Node.js and not a browser: read with `require('fs').readFileSync(0, 'utf8')`, and print "
              "with `console.log`."},
    ErrorSign{R"(^Runtime error 106 |EInOutError: Invalid input)",
              "The input has something other than the number that the program reads there."}};

/// What the author's sources import that is neither standard nor among the files, in the order of their texts.
Strings foreign_imports(const Language& language, const Layout& layout) {
  Outline::Names known;
  for (const File& file : layout.files)
    for (const std::string& part : split(file.name, '/')) known.insert(bare_name(part));
  Strings foreign;
  for (const File& file : layout.files) {
    if (!contains(layout.own_code, file.name)) continue;
    Outline::Names imported;
    for (const Mention& import : outline_of(file.bytes, language).imports) imported.insert(import.name);
    const TokenList words{tokenise(file.bytes, language.syntax)};
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string_view name = language.syntax == Syntax::Python ? words[i] : words.inside(i);
      const bool is_standard = is_standard_module(name) || name == "fs";
      if (!imported.contains(name) || is_standard || known.contains(name)) continue;
      known.emplace(name);
      foreign.emplace_back(name);
    }
  }
  return foreign;
}

bool may_name_module(const std::string& missing, bool hidden, const Language& language, const Layout& layout) {
  if (hidden) {
    // The run chooses which one it complains of, so among many the name could carry a test's data.
    constexpr size_t kFewImports = 3;
    const Strings foreign = foreign_imports(language, layout);
    return contains(foreign, missing) && (foreign.size() <= kFewImports || missing == foreign.front());
  }
  return std::ranges::any_of(layout.files, [&](const File& file) {
    return contains(layout.own_code, file.name) &&
           std::ranges::count(outline_of(file.bytes, language).imports, missing, &Mention::name) > 0;
  });
}

}  // namespace

Strings error_hints(const Evidence& run, const Language& language, const Layout& layout) {
  static const boost::regex kMissingModule{R"((?:No module named|Cannot find (?:module|package)) '([^'\n]{1,200})')"};
  if (run.verdict != Verdict::RE || language.syntax == Syntax::C) return {};
  const std::string errors = from_last_traceback(run.errors);
  for (const ErrorSign& sign : kErrorSigns)
    if (boost::regex_search(errors, boost::regex{sign.pattern})) return {sign.hint};

  boost::smatch match;
  if (!boost::regex_search(errors, match, kMissingModule)) return {};
  const std::string module = match.str(1);
  const std::string subject = may_name_module(module, run.hidden, language, layout) ? "The module `" + module + "`"
                                                                                    : "A module that the program needs";
  return {subject + " is not installed on the judge, and is not among the files that were handed in."};
}

bool is_crash_report(const std::string& errors) {
  static const boost::regex kReport{
      R"(Traceback \(most|Exception|\b\w*Error\b|panicked at|^panic: |^fatal error: |^Runtime error)"};
  return boost::regex_search(errors, kReport);
}

}  // namespace judge
