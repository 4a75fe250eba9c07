#include "judge/problem/statement/latex_words.hpp"

#include <map>

#include "judge/model/rules.hpp"
#include "judge/model/text.hpp"

namespace judge {
namespace {

/// From words that are in turn a command and its meaning.
std::map<std::string, std::string> meanings_from(std::string_view pairs) {
  const Strings words = words_of(pairs);
  std::map<std::string, std::string> meanings;
  for (size_t i = 0; i + 1 < words.size(); i += 2) meanings[words[i]] = words[i + 1];
  return meanings;
}

}  // namespace

std::optional<std::string> latex_symbol(const std::string& command) {
  static const auto kSymbols = meanings_from(R"(
      % %  $ $  & &  # #  _ _  { {  } }  textbackslash \  backslash \  textasciitilde ~  textasciicircum ^
      textunderscore _  textbar |  textless <  textgreater >  textdollar $  textbraceleft {  textbraceright }  slash /
      ldots …  dots …  textellipsis …  textendash –  textemdash —  textbullet •  textvisiblespace ␣
      textquotesingle '  textquotedbl "  textquoteleft ‘  textquoteright ’  textquotedblleft “  textquotedblright ”
      lq ‘  rq ’  glqq „  grqq “  guillemotleft «  guillemotright »  textexclamdown ¡  textquestiondown ¿
      copyright ©  textcopyright ©  textregistered ®  texttrademark ™  textdegree °  degree °  S §  P ¶  dag †
      pounds £  textsterling £  euro €  texteuro €  textcent ¢  textyen ¥  texttimes ×  textpm ±  textmu µ  checkmark ✓
      aa å  AA Å  ae æ  AE Æ  oe œ  OE Œ  o ø  O Ø  l ł  L Ł  ss ß  i i  j j  th þ  TH Þ  dh ð  DH Ð
      LaTeX LaTeX  TeX TeX)");
  static const Strings kSpacingCommands = words_of(", ; : quad qquad enspace thinspace space hfill");
  if (contains(kSpacingCommands, command) || trim(command).empty()) return " ";
  if (!kSymbols.contains(command)) return {};
  return kSymbols.at(command);
}

std::optional<std::string> latex_accent(const std::string& command) {
  static const auto kAccents = meanings_from(
      "` \u0300  ' \u0301  ^ \u0302  ~ \u0303  = \u0304  u \u0306  . \u0307  \" \u0308  r \u030A  H \u030B  v \u030C  "
      "d \u0323  c \u0327  k \u0328");
  if (!kAccents.contains(command)) return {};
  return kAccents.at(command);
}

std::optional<int> latex_layout_arguments(const std::string& command) {
  static const std::array kByArguments{
      words_of("- / @ ! noindent indent centering raggedright raggedleft hline toprule midrule bottomrule newpage "
               "clearpage pagebreak nopagebreak vfill smallskip medskip bigskip relax protect xspace leavevmode "
               "maketitle tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc "
               "normalfont rmfamily sffamily scshape upshape mdseries selectfont strut allowbreak sloppy endhead "
               "nextsample remainingsamples Example Examples textwidth linewidth arraybackslash makeatletter "
               "makeatother mbox hbox text textrm textsf textsc textup textmd textnormal fbox makebox framebox "
               "centerline makecell shortstack"),
      words_of("problemname plainproblemname vspace hspace cline cmidrule color rowcolor cellcolor textcolor colorbox "
               "phantom hphantom vphantom usepackage documentclass pagestyle thispagestyle graphicspath "
               "selectlanguage foreignlanguage displaysample parbox scalebox rotatebox raisebox lstset tikzset "
               "usetikzlibrary captionsetup linespread end"),
      words_of("setlength addtolength setcounter addtocounter rule fontsize resizebox multirow exmp exmpfile let"),
      words_of("definecolor")};
  for (size_t count = 0; count < kByArguments.size(); ++count)
    if (contains(kByArguments[count], command)) return static_cast<int>(count);
  return {};
}

std::optional<std::string> polygon_heading(const std::string& command, const std::string& language) {
  static const Translations kNote{{"en", "Note"}, {"ru", "Примечание"}, {"zh", "提示"}};
  static const std::map<std::string, Translations> kHeadings{
      {"InputFile", {{"en", "Input"}, {"ru", "Входные данные"}, {"zh", "输入格式"}}},
      {"OutputFile", {{"en", "Output"}, {"ru", "Выходные данные"}, {"zh", "输出格式"}}},
      {"Interaction", {{"en", "Interaction"}, {"ru", "Протокол взаимодействия"}, {"zh", "交互方式"}}},
      {"Scoring", {{"en", "Scoring"}, {"ru", "Система оценки"}, {"zh", "评分方式"}}},
      {"Note", kNote},
      {"Notes", kNote},
      {"Explanation", kNote}};
  if (!kHeadings.contains(command)) return {};
  return translated(kHeadings.at(command), language);
}

}  // namespace judge
