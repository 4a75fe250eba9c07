#pragma once

#include "judge/classroom/downloads/whole_folder.hpp"

namespace judge {

/// `pack_folder` for an output-only problem. It keeps only the files that answer a test, under their wanted names.
PackedFolder pack_answers(const std::vector<FolderFile>& files, const AnswerFiles& answers);

}  // namespace judge
