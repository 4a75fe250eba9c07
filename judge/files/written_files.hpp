// A folder that is written to again and again, and that people also work in. A hidden list there tells the files that
// the judge wrote, and that nobody has changed since, from all others.
#pragma once

#include <functional>

#include "judge/files/io.hpp"
#include "judge/model/text.hpp"

namespace judge {

/// Makes the folder if need be, and keeps other callers waiting for as long as the result is open. `on_wait` is called
/// if this one has to wait. On a file system without locks, nobody waits.
[[nodiscard]] Fd take_turn_at(const Path& folder, const std::function<void()>& on_wait);

/// What a folder had besides the files that were just written.
struct Leftovers {
  std::vector<Path> removed;  ///< Just as the judge wrote them, an earlier time.
  std::vector<Path> kept;
};

/// Removes what earlier calls named as `written` in the folder and this one does not, unless it has changed. Those are
/// names without a folder. `list` is the file that remembers them.
Leftovers clear_leftovers(const Path& folder, Strings written, const Path& list);

}  // namespace judge
