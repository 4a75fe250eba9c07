#pragma once

#include "judge/service/submissions/entries.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {

/// For site-solve-form.html. `own` are the visitor's last submissions to the problem.
Object solve_form_view(const PageCall& call, const Revision& revision, const ProblemSummary& problem, const Page& own);

/// The same, holding what the call's form held. It is made even if the problem is no longer open to the visitor.
Object sent_form_view(const PageCall& call);

/// Throws an InputError if the form leaves its question open, or if an assignment has opened that it did not offer.
void require_chosen_assignment(const PageCall& call);

/// The answers that a visitor can give to the doubt, for site-solve.html.
Object language_question_view(const PageCall& call, const LanguageDoubt& doubt);

/// The language that the form names: by a button that answers a doubt, or else by its list.
std::string sent_language(const PageCall& call);
/// With the line ends that were typed, where a browser sends CR LF.
std::string sent_text(const PageCall& call, const std::string& field);

}  // namespace judge::web
