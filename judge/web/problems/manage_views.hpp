// What the pages for managing a problem share.
#pragma once

#include "judge/model/problem_change.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {

/// `tab` is empty for the overview.
std::string manage_link(const std::string& problem, const std::string& tab = "", const Fields& query = {});
/// The page for adding a problem, even in a course that has one called `new`.
std::string add_problem_link(const Fields& query = {});

/// For site-manage-state.html.
Object publishing_view(const ProblemState& state);

/// Of the problem in the address, for site-manage-top.html and the page below it.
Response manage_page(const PageCall& call, const std::string& page, const std::string& tab, Object own);

/// Each field of a form that is sent back, as sent_NAME.
Object sent_fields_view(const Fields& sent);
/// For site-manage-error.html.
Object form_error_view(const InputError& error);
Response with_status_of(const InputError& error, Response page);

/// A form whose fields hold a problem's present values. Each also carries a hash of what it was given, so that only
/// what the visitor changed is saved, and nothing that somebody else has changed since is overwritten unasked.
class ProblemForm {
 public:
  ProblemForm(const PageCall& call, Hash version) : call_{call}, version_{std::move(version)} {}

  /// Has `field`, `was`, and as `value` what was typed if the form is sent back. It is `typed` only if it is short and
  /// plain text. `label` is like "The statement".
  Object field(const std::string& name, const std::string& label, const std::string& present);

  /// Of a field that has been declared above. Empty if the visitor left it alone.
  [[nodiscard]] std::optional<std::string> changed_line(const std::string& name);
  /// The same with a line end, or else the file that was chosen in NAME_file.
  [[nodiscard]] std::optional<std::string> changed_text(const std::string& name);
  /// For what is about to be removed.
  void touch(const std::string& name);

  /// Publishes the edit and goes to `next`, or else shows `page` again with the error.
  Response save(const std::function<ProblemEdit()>& edit, const std::string& next,
                const std::function<Response(Object error)>& page);

 private:
  struct Present {
    std::string label, text;
  };

  [[nodiscard]] std::optional<std::string> changed(const std::string& name);

  const PageCall& call_;
  Hash version_;
  std::map<std::string, Present> present_;
  List clashes_;
};

}  // namespace judge::web
