#pragma once

#include "judge/web/page_call.hpp"

namespace judge::web {

/// The address of a submission for someone who marks one section, or all if that is empty.
std::string marking_link(SubmissionId id, const std::string& section);

/// For site-marking-bar.html and site-mark-form.html: where the submission stands among the class's work, and the ways
/// on from it.
Object marking_view(const PageCall& call, const Submission& submission);

}  // namespace judge::web
