#include "judge/classroom/similarity.hpp"

#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "judge/classroom/shingles.hpp"
#include "judge/files/encoding.hpp"

namespace judge {
namespace {

// Each program is compared with the few that share most of its rarest shingles.
constexpr size_t kHoldersVisited = 3000;
constexpr size_t kPartnersScored = 12;
constexpr size_t kLeastShared = 12;
constexpr double kLeastSimilarity = 0.25;

struct Document {
  const Submission* submission;
  bool earlier;
  std::vector<uint32_t> terms;  ///< Its distinct shingles that count, by number, in order.
  double weight = 0;
};

struct Posting {
  std::vector<uint32_t> holders;
  size_t students = 0;
  double weight = 0;
};

struct Scored {
  double similarity;
  uint32_t first, second;
};

/// The submissions to one problem.
class Corpus {
 public:
  Corpus(std::vector<Document> documents, const Files& starter, const Languages& languages)
      : documents_{std::move(documents)}, languages_{languages} {
    std::ranges::stable_sort(documents_, {},
                             [](const Document& d) -> const std::string& { return d.submission->user; });
    std::set<std::string_view> students;
    for (uint32_t index = 0; index < documents_.size(); ++index) {
      students.insert(documents_[index].submission->user);
      for (const Shingle& shingle : shingles_of(*documents_[index].submission->files, languages))
        add(index, shingle.hash);
    }
    for (Posting& term : terms_)
      if (term.students <= std::max<size_t>(3, students.size() / 2))
        term.weight = 1 / std::log2(static_cast<double>(std::max<size_t>(term.students, 2)));
    for (const File& file : starter)
      for (const Shingle& shingle : shingles_of({file}, languages))
        if (const auto number = numbers_.find(shingle.hash); number != numbers_.end())
          terms_[number->second].weight = 0;
    for (Document& document : documents_) {
      std::erase_if(document.terms, [&](uint32_t term) { return terms_[term].weight == 0; });
      std::ranges::sort(document.terms);
      for (const uint32_t term : document.terms) document.weight += terms_[term].weight;
    }
  }

  [[nodiscard]] std::vector<SimilarPair> most_similar(size_t count) const {
    std::set<std::pair<uint32_t, uint32_t>> tried;
    std::vector<Scored> scored;
    for (uint32_t own = 0; own < documents_.size(); ++own)
      for (const uint32_t other : documents_[own].earlier ? std::vector<uint32_t>{} : partners_of(own)) {
        if (!tried.insert(std::minmax(own, other)).second) continue;
        if (const double value = similarity(own, other); value >= kLeastSimilarity)
          scored.push_back({value, own, other});
      }
    std::ranges::stable_sort(scored, std::greater{}, &Scored::similarity);
    std::vector<SimilarPair> pairs;
    for (size_t i = 0; i < std::min(count, scored.size()); ++i) pairs.push_back(described(scored[i]));
    return pairs;
  }

 private:
  void add(uint32_t index, uint64_t hash) {
    const auto [entry, is_new] = numbers_.try_emplace(hash, static_cast<uint32_t>(terms_.size()));
    Posting& term = is_new ? terms_.emplace_back() : terms_[entry->second];
    if (!is_new && term.holders.back() == index) return;
    term.students += is_new || documents_[term.holders.back()].submission->user != documents_[index].submission->user;
    term.holders.push_back(index);
    documents_[index].terms.push_back(entry->second);
  }

  /// The members of a group hand in the very same files.
  [[nodiscard]] bool are_strangers(uint32_t a, uint32_t b) const {
    const Submission& x = *documents_[a].submission;
    const Submission& y = *documents_[b].submission;
    return x.user != y.user && (x.paths.empty() || x.paths != y.paths || x.batch != y.batch);
  }

  [[nodiscard]] std::vector<uint32_t> partners_of(uint32_t own) const {
    std::vector<uint32_t> rarest = documents_[own].terms;
    std::ranges::stable_sort(rarest, {}, [&](uint32_t term) { return terms_[term].holders.size(); });
    std::unordered_map<uint32_t, double> shared;
    size_t visited = 0;
    for (auto term = rarest.begin(); term != rarest.end() && visited < kHoldersVisited; ++term) {
      for (const uint32_t holder : terms_[*term].holders) shared[holder] += terms_[*term].weight;
      visited += terms_[*term].holders.size();
    }
    std::vector<std::pair<double, uint32_t>> ranked;
    for (const auto& [other, weight] : shared)
      if (are_strangers(own, other)) ranked.emplace_back(-weight, other);
    const auto last = ranked.begin() + static_cast<long>(std::min(ranked.size(), kPartnersScored));
    std::ranges::partial_sort(ranked, last);
    std::vector<uint32_t> partners;
    std::transform(ranked.begin(), last, std::back_inserter(partners), [](const auto& entry) { return entry.second; });
    return partners;
  }

  /// The geometric mean of the share that each has in common with the other.
  [[nodiscard]] double similarity(uint32_t a, uint32_t b) const {
    std::vector<uint32_t> shared;
    std::ranges::set_intersection(documents_[a].terms, documents_[b].terms, std::back_inserter(shared));
    double weight = 0;
    for (const uint32_t term : shared) weight += terms_[term].weight;
    return shared.size() < kLeastShared
               ? 0
               : std::round(weight / std::sqrt(documents_[a].weight * documents_[b].weight) * 1000) / 1000;
  }

  [[nodiscard]] SimilarPair described(const Scored& scored) const {
    const Submission& a = *documents_[scored.first].submission;
    const Submission& b = *documents_[scored.second].submission;
    return {
        a.problem, scored.similarity, {a.id, a.user, a.batch}, {b.id, b.user, b.batch}, matches_of(*a.files, *b.files)};
  }

  /// Follows each shingle that counts for as long as both programs agree.
  [[nodiscard]] std::vector<SimilarPair::Match> matches_of(const Files& first, const Files& second) const {
    constexpr size_t kShortestRun = 4;
    constexpr size_t kMostPlacesTried = 16;
    const std::vector<Shingle> a = shingles_of(first, languages_);
    const std::vector<Shingle> b = shingles_of(second, languages_);
    std::unordered_map<uint64_t, std::vector<size_t>> places;
    for (size_t j = 0; j < b.size(); ++j)
      if (places[b[j].hash].size() < kMostPlacesTried) places[b[j].hash].push_back(j);

    std::vector<SimilarPair::Match> matches;
    for (size_t i = 0; i < a.size(); ++i) {
      if (terms_[numbers_.at(a[i].hash)].weight == 0) continue;
      size_t start = 0;
      size_t longest = 0;
      for (const size_t j : places[a[i].hash]) {
        size_t length = 0;
        while (i + length < a.size() && j + length < b.size() && a[i + length].hash == b[j + length].hash &&
               a[i + length].file == a[i].file && b[j + length].file == b[j].file)
          ++length;
        if (length > longest) std::tie(start, longest) = std::pair{j, length};
      }
      if (longest < kShortestRun) continue;
      matches.push_back({{first[a[i].file].name, a[i].first_line, a[i + longest - 1].last_line},
                         {second[b[start].file].name, b[start].first_line, b[start + longest - 1].last_line}});
      i += longest - 1;
    }
    return matches;
  }

  std::vector<Document> documents_;
  const Languages& languages_;
  std::unordered_map<uint64_t, uint32_t> numbers_;
  std::vector<Posting> terms_;
};

}  // namespace

SimilarPairs find_similar(const Comparable& work, const Languages& languages, size_t count) {
  std::map<std::string, std::vector<Document>> by_problem;
  std::unordered_set<SubmissionId> seen;
  for (const auto* list : {&work.submissions, &work.earlier})
    for (const Submission* submission : *list)
      if (seen.insert(submission->id).second)
        by_problem[submission->problem].push_back({submission, list == &work.earlier});
  SimilarPairs found;
  for (auto& [problem, documents] : by_problem)
    append(found.pairs, Corpus{std::move(documents), work.starter, languages}.most_similar(count));
  std::ranges::stable_sort(found.pairs, std::greater{}, &SimilarPair::similarity);
  found.pairs.resize(std::min(count, found.pairs.size()));
  return found;
}

Strings lines_at(const Submission& submission, const Lines& lines) {
  const Strings all = lines_of(clean_text(std::ranges::find(*submission.files, lines.file, &File::name)->bytes));
  const auto bounded = [&](int line) { return all.begin() + std::clamp<long>(line, 0, std::ssize(all)); };
  return {bounded(lines.from - 1), bounded(lines.to)};
}

}  // namespace judge
