#include "judge/service/problems/changes.hpp"

#include "judge/files/confinement.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/edit_settings.hpp"
#include "judge/problem/edit_tests.hpp"
#include "judge/problem/transfer.hpp"
#include "judge/problem/uploaded.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/problems/differences.hpp"
#include "judge/service/problems/export.hpp"
#include "judge/service/problems/reference_check.hpp"
#include "judge/service/problems/whereabouts.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

bool gives_settings(const ProblemEdit& edit) {
  return !edit.title.empty() || !edit.statement.empty() || !edit.time.empty() || !edit.memory.empty();
}

bool asks_for_nothing(const ProblemEdit& edit) {
  return !edit.take_over && edit.files.empty() && edit.remove.empty() && edit.tests.empty() && !gives_settings(edit);
}

/// One change, from an empty draft to its place in the course.
class ProblemChange {
 public:
  ProblemChange(Course& course, Viewer viewer, const std::string& id)
      : course_{course},
        viewer_{std::move(viewer)},
        id_{id},
        draft_{own_problem_dir(course), id},
        place_{fs::canonical(own_problem_dir(course)) / id},
        listing_{listing_of_folder(place_)} {}

  /// Runs one of the two below.
  void carry_out(const std::function<void()>& work) const {
    try {
      work();
    } catch (const InputError& error) {
      const Message message = without_data_folder(course_, draft_.in_authors_terms(message_of(error)));
      throw InputError{message, error.refusal};
    }
  }

  void add(const ProblemUpload& upload) {
    given_ = parse_limits(upload.time, upload.memory);
    warnings_ = lay_out_upload(upload, draft_.folder(), course_.languages());
    if (course_.publisher.is_watching())
      mark_as_uploaded(draft_.folder());
    else
      mark_as_added(draft_.folder());
    const Revision fresh = prepared();
    if (upload.check_answers || upload.files.empty()) warn_of_contradictions(fresh);

    const bool is_new = !contains(course_.catalog.ids(), id_);
    const std::string changes = changes_to(fresh);
    publish(fresh, is_new ? "added the problem" : "replaced the problem" + (changes.empty() ? "" : ": " + changes));
  }

  void edit(const ProblemEdit& edit) {
    if (!edit.version.empty() && edit.version != version_of_problem(course_, id_))
      throw InputError{
          "somebody has changed " + id_ + " meanwhile, so nothing was saved; look at it, and edit it again",
          Refusal::Conflict};
    if (asks_for_nothing(edit)) return;
    const bool is_copied = whereabouts_of(course_, id_).origin != ProblemOrigin::Course;
    if (is_copied)
      warnings_ = write_exported_problem(course_, id_, draft_.folder());
    else
      copy_by_links(place_, draft_.folder());
    mark_as_uploaded(draft_.folder());
    const Strings touched = edit_files(edit);
    if (gives_settings(edit)) edit_settings(read(), edit);
    if (!edit.tests.empty()) edit_tests(read(), edit.tests);

    const Revision fresh = prepared();
    if (std::ranges::any_of(edit.tests, [](const TestEdit& test) { return test.input || test.answer; }))
      warn_of_contradictions(fresh);
    Strings what;
    if (is_copied) what.emplace_back("made the course's own copy");
    if (!touched.empty()) what.push_back("edited " + some_named(touched, "file"));
    if (const std::string changes = changes_to(fresh); !changes.empty()) what.push_back(changes);
    publish(fresh, join(what, "; "));
  }

 private:
  /// Returns their names.
  [[nodiscard]] Strings edit_files(const ProblemEdit& edit) const {
    const Path& folder = draft_.folder();
    const Strings present = names_of_problem_files(folder);
    Strings touched;
    for (const std::string& name : edit.remove) {
      if (!contains(present, name))
        throw InputError{"there is no file `" + printable(name) + "`; " + suggest(name, present), Refusal::NotFound};
      fs::remove(folder / name);
      touched.push_back(name);
    }
    // Nothing may be written through one.
    for (const std::string& name : names_of_problem_files(folder))
      if (!stays_within(folder, folder / name))
        throw InputError{"`" + printable(name) + "` is a link that leads outside the problem; remove it first"};
    for (const File& file : edit.files) {
      const std::string name = clean_name(file.name);
      require_problem_file_name(name);
      write_file(folder / name, file.bytes);
      touched.push_back(name);
    }
    return touched;
  }

  [[nodiscard]] Problem read() const try {
    return course_.catalog.read(draft_.folder(), given_);
  } catch (const InputError& error) {
    throw InputError{message_of(error), Refusal::BrokenProblem};
  }

  Revision prepared() {
    Problem problem = read();
    problem.folder = place_;
    return prepare(course_.judgehost, problem, course_.publisher.stop_token(), course_.catalog.published(id_).get(),
                   [&](const Message& warning) { warnings_.push_back(warning); });
  }

  void warn_of_contradictions(const Revision& fresh) {
    if (!fresh.rules.task.has_test_files()) return;
    if (const std::string warning = contradictions_in(course_, fresh); !warning.empty())
      warnings_.emplace_back(warning);
  }

  [[nodiscard]] std::string changes_to(const Revision& fresh) const {
    const RevisionPtr before = course_.catalog.published(id_);
    return before ? changes_between(*before, fresh) : "";
  }

  void publish(const Revision& fresh, const std::string& what) {
    for (Message& warning : warnings_) warning = draft_.in_authors_terms(warning);
    const auto note = [&](store::Connection& db) {
      if (!what.empty())
        put_on_record(db, course_, viewer_, {.kind = RecordKind::Problem, .subject = id_, .what = what});
    };
    course_.publisher.switch_to(id_, warnings_, [&] {
      if (listing_of_folder(place_) != listing_)
        throw InputError{
            "the folder of " + id_ + " was changed on the server meanwhile, so nothing was saved; try again",
            Refusal::Conflict};
      keep_what_is_there();
      draft_.trade_with(place_);
      try {
        return course_.catalog.record(course_.catalog.read(place_, given_), fresh, /*replace=*/true, note);
      } catch (...) {
        draft_.trade_with(place_);
        throw;
      }
    });
  }

  /// What somebody put into the data folder by hand may have more in it than the course has stored. It is kept before
  /// it leaves its place, so that no failure or crash can lose it.
  void keep_what_is_there() const {
    if (!fs::exists(fs::symlink_status(place_)) || was_added_to_course(place_)) return;
    const Path shelf = course_.data / "replaced";
    fs::create_directories(shelf);
    copy_by_links(place_, shelf / (id_ + "-" + random_hex(4)));
  }

  Course& course_;
  Viewer viewer_;
  std::string id_;
  ProblemDraft draft_;
  Path place_;
  std::string listing_;  ///< Of what was in its place at the start.
  GivenLimits given_;
  Messages warnings_;
};

void require_free_id(Course& course, const std::string& id, bool replace) {
  const bool is_taken = contains(course.catalog.ids(), id);
  if (!replace && (is_taken || fs::exists(fs::symlink_status(own_problem_dir(course) / id))))
    throw InputError{"this course already has a problem `" + id + "`; choose another id, or replace that problem",
                     Remedy::Replace, Refusal::Conflict};
  // The site's page for adding one has the first address, and the second would make a package of the folder above.
  if (!is_taken && (id == "new" || id == "testdata"))
    throw InputError{"a problem cannot have the id `" + id + "`; choose another"};
}

}  // namespace

StartedChange start_adding_problem(Course& course, const Viewer& viewer, ProblemUpload upload) {
  require(viewer, Action::SetWork);
  const std::string id = id_of_upload(upload);
  parse_limits(upload.time, upload.memory);
  course.require_writable_disk();
  require_free_id(course, id, upload.replace);
  auto work = [&course, viewer, id, own = std::move(upload)](const OnProgress&) {
    ProblemChange change{course, viewer, id};
    require_free_id(course, id, own.replace);  // Another change may have ended since.
    change.carry_out([&] { change.add(own); });
  };
  return {.problem = id, .ended = course.problem_changes.start(id, viewer.user, std::move(work))};
}

StartedChange start_editing_problem(Course& course, const Viewer& viewer, const std::string& id, ProblemEdit edit) {
  require(viewer, Action::SetWork);
  if (const Whereabouts where = whereabouts_of(course, id); where.needs_take_over && !edit.take_over)
    throw InputError{id + (where.folder.empty() ? " is not on offer" : " is kept in " + where.folder.string()) +
                         "; to edit it here, let the course take it over with a copy of its own",
                     Refusal::Conflict};
  parse_limits(edit.time, edit.memory);
  course.require_writable_disk();
  auto work = [&course, viewer, id, own = std::move(edit)](const OnProgress&) {
    ProblemChange change{course, viewer, id};
    change.carry_out([&] { change.edit(own); });
  };
  return {.problem = id, .ended = course.problem_changes.start(id, viewer.user, std::move(work))};
}

bool await_change(Course& course, const StartedChange& change, std::optional<Millis> patience) try {
  if (patience && change.ended.wait_for(*patience) != std::future_status::ready) return false;
  change.ended.get();
  return true;
} catch (const InputError& error) {
  // A slip in a request says nothing of the problem, and whoever made it is being told.
  if (error.refusal != Refusal::BrokenProblem)
    course.problem_changes.dismiss_failure(change.problem, message_of(error));
  throw;
}

}  // namespace judge
