// The site's code editor is the distribution's CodeMirror 5. Without it, students get a plain text area.
#pragma once

#include "judge/files/io.hpp"

namespace judge {

inline Path code_editor_folder() { return "/usr/share/javascript/codemirror"; }
inline bool has_code_editor() { return fs::exists(code_editor_folder() / "lib/codemirror.js"); }

}  // namespace judge
