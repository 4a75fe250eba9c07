#pragma once

#include "judge/wire/json_stream.hpp"

namespace judge {

void describe(auto& bind, ResultLine& v) {
  bind.if_set("settings", v.settings);
  bind.if_set("batch", v.batch);
  bind.if_set("student", v.student);
  bind.if_set("in_batch", v.in_batch);
  bind.if_set("grades", v.grades);
  bind.if_set("grade", v.grade);
  bind.if_set("submission", v.submission);
  bind.if_set("end", v.end);
}

}  // namespace judge
