#include "judge/service/rights.hpp"

#include "judge/model/errors.hpp"

namespace judge {
namespace {

enum class Extent : uint8_t { None, Own, All };

struct Right {
  Action action;
  Extent stranger, student, assistant, staff;
};

Extent extent_of(Role role, Action action) {
  using enum Extent;
  // clang-format off
  constexpr std::array kRights{
      //                             stranger student assistant staff
      Right{Action::Visit,           All,     All,    All,      All},
      Right{Action::ReadCourse,      None,    All,    All,      All},
      Right{Action::Submit,          None,    Own,    Own,      All},
      Right{Action::ReadSubmissions, None,    Own,    All,      All},
      Right{Action::StateTime,       None,    None,   None,     All},
      Right{Action::ReadSecrets,     None,    None,   All,      All},
      Right{Action::SetWork,         None,    None,   None,     All},
      Right{Action::GradeBatches,    None,    None,   None,     All},
      Right{Action::ReadQueue,       None,    None,   All,      All},
      Right{Action::ManageQueue,     None,    None,   None,     All},
      Right{Action::ReadGrades,      None,    None,   All,      All},
      Right{Action::Mark,            None,    None,   All,      All},
      Right{Action::Decide,          None,    None,   None,     All},
      Right{Action::ReadRecord,      None,    None,   All,      All},
      Right{Action::ReadUsers,       None,    None,   All,      All},
      Right{Action::ManageUsers,     None,    None,   None,     All},
      Right{Action::ExceedQuotas,    None,    None,   All,      All}};
  // clang-format on
  for (const Right& right : kRights) {
    if (right.action != action) continue;
    switch (role) {
      case Role::Stranger: return right.stranger;
      case Role::Student: return right.student;
      case Role::Assistant: return right.assistant;
      case Role::Staff: return right.staff;
    }
  }
  return None;
}

}  // namespace

bool may(const Viewer& viewer, Action action) { return extent_of(viewer.role, action) == Extent::All; }

bool may(const Viewer& viewer, Action action, const std::string& owner) {
  return may(viewer, action) || (owner == viewer.user && is_open_to(viewer.role, action));
}

void require(const Viewer& viewer, Action action, const std::optional<std::string>& owner) {
  if (owner ? may(viewer, action, *owner) : may(viewer, action)) return;
  if (viewer.role == Role::Stranger)
    throw InputError{"this needs a key: send `Authorization: Bearer KEY`", Remedy::GiveKey, Refusal::Unauthorized};
  if (viewer.role == Role::Assistant)
    throw InputError{"an assistant may read and mark, but not do that; ask one of the course's teachers",
                     Refusal::Forbidden};
  throw InputError{"only staff may do that, and " + viewer.user + " is signed in as a student", Refusal::Forbidden};
}

bool is_open_to(Role role, Action action) { return extent_of(role, action) != Extent::None; }

}  // namespace judge
