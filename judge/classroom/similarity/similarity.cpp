#include "judge/classroom/similarity/similarity.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <unordered_set>

#include "judge/classroom/similarity/shingled_program.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/answer_files.hpp"

namespace judge {
namespace {

// This is a search engine's inverted index. A document is a submission, a term is a distinct shingle, and a term's
// holders are the documents that have it.
//
// Each document is compared with its partners: the few that share most of its rarest terms. To find them, it visits a
// bounded number of those terms' holders, so its cost does not depend on the size of the class.
constexpr size_t kHoldersVisited = 3000;
constexpr size_t kHoldersVisitedPerTerm = 4;  // More for a long program.
constexpr size_t kPartnersScored = 12;
constexpr size_t kLeastTermsShared = 12;
constexpr double kLeastSimilarity = 0.25;

struct Document {
  SubmissionId id = 0;
  const Submission* submission = nullptr;  ///< Null if it is in the spool.
  std::string_view user_id;
  size_t team = 0;                        ///< The same for the members of a team. Zero if that cannot be told.
  bool earlier = false;                   ///< It is compared only with those that are not.
  const EarlierCourse* course = nullptr;  ///< Null for this one.
  uint32_t user = 0;
  uint32_t author = 0;          ///< Its user, or the first of its team.
  std::vector<uint32_t> terms;  ///< At first all; then those that count and that are shared, the rarest first.
  double weight = 0;            ///< Of all its terms, shared or not.
};

struct IndexedTerm {
  uint32_t holders = 0, authors = 0;  ///< How many have it.
  uint32_t last_holder = 0;
  uint32_t start = 0;  ///< Of its holders, in the list of all terms' holders.
  double weight = 0;   ///< Zero if it does not count.
};

struct ScoredPair {
  double similarity;
  uint32_t first, second;
};

/// The members of a team hand in the very same paths of one batch.
size_t team_of(const Submission& work) {
  if (work.paths.empty()) return 0;
  return std::hash<Hash>{}(hash_of_parts({work.batch.value_or(""), hash_of_parts(work.paths)}));
}

/// Numbers the users and authors, and puts each author's documents together. Returns how many authors there are.
size_t sort_by_author(std::vector<Document>& documents) {
  using CourseAndUser = std::pair<std::string_view, std::string_view>;
  const auto course_and_user = [](const Document& document) {
    return CourseAndUser{document.course ? std::string_view{document.course->name} : "", document.user_id};
  };
  std::ranges::stable_sort(documents, {}, course_and_user);

  std::map<CourseAndUser, uint32_t> user_numbers;
  std::map<std::pair<const EarlierCourse*, size_t>, uint32_t> first_members;
  std::unordered_set<uint32_t> authors;
  for (Document& document : documents) {
    const auto next_number = static_cast<uint32_t>(user_numbers.size());
    document.user = user_numbers.try_emplace(course_and_user(document), next_number).first->second;
    document.author = document.user;
    if (document.team != 0)
      document.author = first_members.try_emplace({document.course, document.team}, document.user).first->second;
    authors.insert(document.author);
  }
  std::ranges::stable_sort(documents, {}, &Document::author);
  return authors.size();
}

SimilarPair::Side side_of(const Document& document, const Submission& work) {
  SimilarPair::Side side{.id = work.id, .user = work.user, .batch = work.batch, .name = work.name};
  if (!document.course) return side;
  const User& user = document.course->users.at(work.user);
  side.name = user.name;
  side.course = document.course->name;
  side.staff = !user.is_student();
  return side;
}

/// The submissions to one problem.
class Corpus {
 public:
  Corpus(std::vector<Document> documents, const Comparable& work, const Languages& languages)
      : documents_{std::move(documents)}, spool_{work.spool}, languages_{languages}, shared_weight_(documents_.size()) {
    const size_t authors = sort_by_author(documents_);
    for (uint32_t index = 0; index < documents_.size(); ++index)
      for (const Shingle& shingle : shingles_of(files_of(documents_[index]), languages)) add(index, shingle.hash);
    weigh_terms(authors, work.starter);
    list_holders();
  }

  [[nodiscard]] std::vector<SimilarPair> most_similar(size_t count) && {
    std::vector<ScoredPair> scored = score_pairs();
    std::ranges::stable_sort(scored, std::greater{}, &ScoredPair::similarity);
    std::vector<SimilarPair> pairs;
    // Of someone's attempts in another course, the nearest will do.
    std::set<std::pair<uint32_t, uint32_t>> listed_with_user;
    for (const ScoredPair& pair : scored) {
      if (pairs.size() == count) break;
      const Document& other = documents_[pair.second];
      if (other.course) {
        const bool is_nearest = listed_with_user.emplace(pair.first, other.user).second;
        if (!is_nearest) continue;
      }
      pairs.push_back(describe(pair));
    }
    return pairs;
  }

 private:
  [[nodiscard]] Files files_of(const Document& document) const {
    return document.submission ? *document.submission->files : spool_->files(document.id).value();
  }

  [[nodiscard]] Submission submission_of(const Document& document) const {
    return document.submission ? *document.submission : spool_->without_files(document.id);
  }

  /// Each document with its partners, where they are similar enough.
  std::vector<ScoredPair> score_pairs() {
    boost::unordered_flat_set<std::pair<uint32_t, uint32_t>> tried;
    std::vector<ScoredPair> scored;
    std::vector<bool> held(terms_.size());
    for (uint32_t own = 0; own < documents_.size(); ++own) {
      if (documents_[own].earlier) continue;
      for (const uint32_t term : documents_[own].terms) held[term] = true;
      for (const uint32_t other : partners_of(own)) {
        const bool is_new_pair = tried.insert(std::minmax(own, other)).second;
        if (!is_new_pair) continue;
        const double value = similarity(documents_[own], held, documents_[other]);
        if (value >= kLeastSimilarity) scored.push_back({.similarity = value, .first = own, .second = other});
      }
      for (const uint32_t term : documents_[own].terms) held[term] = false;
    }
    return scored;
  }

  /// The documents come in order, so a term's last holder tells whether this document, or its author, has it already.
  void add(uint32_t index, uint64_t hash) {
    Document& document = documents_[index];
    if (document.terms.size() == kMostShinglesCompared) return;
    const auto [entry, is_new] = term_numbers_.try_emplace(hash, static_cast<uint32_t>(terms_.size()));
    if (is_new) terms_.emplace_back();
    const uint32_t number = entry->second;
    IndexedTerm& term = terms_[number];
    if (!is_new && term.last_holder == index) return;
    if (is_new || documents_[term.last_holder].author != document.author) ++term.authors;
    ++term.holders;
    term.last_holder = index;
    document.terms.push_back(number);
  }

  /// The more authors have a term, the less it weighs. One that most have, or that is starter code, weighs nothing.
  void weigh_terms(size_t authors, const Files& starter) {
    constexpr size_t kNeverCommon = 3;  // In a very small class, two who copy are already half of it.
    const size_t most_authors = std::max(kNeverCommon, authors / 2);
    for (IndexedTerm& term : terms_)
      if (term.authors <= most_authors) term.weight = 1 / std::log2(std::max(term.authors, 2U));
    for (const File& file : starter)
      for (const Shingle& shingle : shingles_of({file}, languages_))
        if (const auto number = term_numbers_.find(shingle.hash); number != term_numbers_.end())
          terms_[number->second].weight = 0;
  }

  /// Fills `holders_`, weighs the documents, and cuts each one's terms down to those that it can share.
  void list_holders() {
    const auto is_shared = [](const IndexedTerm& term) { return term.weight > 0 && term.authors > 1; };
    uint32_t end = 0;
    for (IndexedTerm& term : terms_) {
      if (is_shared(term)) end += term.holders;
      term.start = end;
    }
    holders_.resize(end);
    // Each term's list is filled from its end, which leaves it in order and `start` at its start.
    for (auto remaining = static_cast<uint32_t>(documents_.size()); remaining > 0; --remaining) {
      const uint32_t index = remaining - 1;
      Document& document = documents_[index];
      std::vector<std::pair<uint32_t, uint32_t>> by_rarity;
      for (const uint32_t number : document.terms) {
        IndexedTerm& term = terms_[number];
        document.weight += term.weight;
        if (!is_shared(term)) continue;
        --term.start;
        holders_[term.start] = index;
        by_rarity.emplace_back(term.holders, number);
      }
      std::ranges::sort(by_rarity);
      document.terms.resize(by_rarity.size());
      std::ranges::transform(by_rarity, document.terms.begin(), [](const auto& entry) { return entry.second; });
    }
  }

  /// All of them or, of very many, those around `own`.
  [[nodiscard]] std::span<const uint32_t> holders_near(const IndexedTerm& term, uint32_t own) const {
    const std::span all{&holders_[term.start], term.holders};
    if (all.size() <= kHoldersVisited) return all;
    const auto place = static_cast<size_t>(std::ranges::lower_bound(all, own) - all.begin());
    const size_t centred_start = place - std::min(place, kHoldersVisited / 2);
    const size_t last_start = all.size() - kHoldersVisited;
    return all.subspan(std::min(centred_start, last_start), kHoldersVisited);
  }

  /// Programs of very different sizes cannot be similar enough, which saves comparing a huge one with all others.
  static bool could_be_copies(const Document& a, const Document& b) {
    if (a.user == b.user || a.author == b.author) return false;
    const auto [lighter, heavier] = std::minmax(a.weight, b.weight);
    return lighter >= heavier * kLeastSimilarity * kLeastSimilarity;
  }

  std::vector<uint32_t> partners_of(uint32_t own) {
    const Document& document = documents_[own];
    const size_t budget = std::max(kHoldersVisited, kHoldersVisitedPerTerm * document.terms.size());
    std::vector<uint32_t> met;
    size_t visited = 0;
    for (const uint32_t number : document.terms) {
      if (visited >= budget) break;
      const IndexedTerm& term = terms_[number];
      for (const uint32_t holder : holders_near(term, own)) {
        if (shared_weight_[holder] == 0) met.push_back(holder);
        shared_weight_[holder] += term.weight;
        ++visited;
      }
    }
    // Most of those met share too little to get among the best so far, and cost one comparison.
    std::vector<uint32_t> best;
    // In a tie, the earlier document goes first.
    const auto shares_more = [&](uint32_t a, uint32_t b) {
      return std::tie(shared_weight_[a], b) > std::tie(shared_weight_[b], a);
    };
    for (const uint32_t other : met) {
      if (best.size() == kPartnersScored && !shares_more(other, best.back())) continue;
      if (!could_be_copies(document, documents_[other])) continue;
      best.insert(std::ranges::upper_bound(best, other, shares_more), other);
      if (best.size() > kPartnersScored) best.pop_back();
    }
    for (const uint32_t other : met) shared_weight_[other] = 0;
    return best;
  }

  /// The geometric mean of the share that each has in common with the other, to three decimals.
  [[nodiscard]] double similarity(const Document& a, const std::vector<bool>& held_by_a, const Document& b) const {
    size_t count = 0;
    double weight = 0;
    for (const uint32_t term : b.terms)
      if (held_by_a[term]) {
        ++count;
        weight += terms_[term].weight;
      }
    if (count < kLeastTermsShared) return 0;
    return std::round(weight / std::sqrt(a.weight * b.weight) * 1000) / 1000;
  }

  const ShingledProgram& program_of(uint32_t index) {
    if (!programs_.contains(index)) {
      files_[index] = files_of(documents_[index]);
      programs_.try_emplace(index, files_.at(index), languages_);
    }
    return programs_.at(index);
  }

  SimilarPair describe(const ScoredPair& scored) {
    const Document& a = documents_[scored.first];
    const Document& b = documents_[scored.second];
    const Submission first = submission_of(a);
    const auto counts = [&](uint64_t hash) {
      return term_numbers_.contains(hash) && terms_[term_numbers_.at(hash)].weight > 0;
    };
    return {.problem = first.problem,
            .similarity = scored.similarity,
            .first = side_of(a, first),
            .second = side_of(b, submission_of(b)),
            .matches = program_of(scored.first).matches_with(program_of(scored.second), counts)};
  }

  std::vector<Document> documents_;
  const SubmissionSpool* spool_;
  const Languages& languages_;
  boost::unordered_flat_map<uint64_t, uint32_t> term_numbers_;  ///< By hash.
  std::vector<IndexedTerm> terms_;
  std::vector<uint32_t> holders_;
  std::vector<double> shared_weight_;  ///< By document, for `partners_of`; all zero between its calls.
  std::map<uint32_t, Files> files_;    ///< Of the programs.
  std::map<uint32_t, ShingledProgram> programs_;
};

std::map<std::string, std::vector<Document>> documents_by_problem(const Comparable& work) {
  std::map<std::string, std::vector<Document>> by_problem;
  // A backup of this course, or two of another, hold the very same submissions.
  std::set<std::tuple<SubmissionId, Time, const std::vector<Document>*>> seen;
  const auto add = [&](Document document, const Submission& submission) {
    if (submission.language == kOutputOnlyLanguage) return;  // Right answers are alike without any copying.
    std::vector<Document>& documents = by_problem[submission.problem];
    const bool is_new = seen.emplace(submission.id, submission.received_at, &documents).second;
    document.id = submission.id;
    document.team = team_of(submission);
    if (is_new) documents.push_back(std::move(document));
  };
  const auto add_held = [&](const Submission& submission, bool earlier, const EarlierCourse* course) {
    add({.submission = &submission, .user_id = submission.user, .earlier = earlier, .course = course}, submission);
  };
  const auto add_spooled = [&](SubmissionId id, bool earlier) {
    add({.user_id = work.spool->brief(id).user, .earlier = earlier}, work.spool->without_files(id));
  };
  for (const Submission* submission : work.submissions) add_held(*submission, /*earlier=*/false, nullptr);
  for (const SubmissionId id : work.spooled) add_spooled(id, /*earlier=*/false);
  for (const SubmissionId id : work.spooled_earlier) add_spooled(id, /*earlier=*/true);
  for (const Submission* submission : work.earlier) add_held(*submission, /*earlier=*/true, nullptr);
  for (const EarlierCourse& course : work.courses)
    for (const Submission& submission : course.submissions) add_held(submission, /*earlier=*/true, &course);
  return by_problem;
}

}  // namespace

Files Comparable::files_of(const SimilarPair::Side& side) const {
  if (!side.course.empty()) {
    const EarlierCourse& course = *std::ranges::find(courses, side.course, &EarlierCourse::name);
    return *std::ranges::find(course.submissions, side.id, &Submission::id)->files;
  }
  if (spool && spool->find(side.id)) return spool->files(side.id).value();
  const auto current = std::ranges::find(submissions, side.id, &Submission::id);
  const Submission* submission =
      current != submissions.end() ? *current : *std::ranges::find(earlier, side.id, &Submission::id);
  return *submission->files;
}

SimilarPairs find_similar(const Comparable& work, const Languages& languages, size_t count) {
  SimilarPairs found;
  for (auto& [problem, documents] : documents_by_problem(work))
    append(found.pairs, Corpus{std::move(documents), work, languages}.most_similar(count));
  std::ranges::stable_sort(found.pairs, std::greater{}, &SimilarPair::similarity);
  found.pairs.resize(std::min(count, found.pairs.size()));
  return found;
}

}  // namespace judge
