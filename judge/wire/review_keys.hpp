#pragma once

#include "judge/model/record.hpp"
#include "judge/model/review.hpp"
#include "judge/wire/binding.hpp"

namespace judge {

void describe(auto& bind, LineComment& v) {
  bind("id", v.id);
  bind("submission", v.submission);
  bind("file", v.file);
  bind("line", v.line);
  bind("text", v.text);
  bind("by", v.by);
  bind("at", v.at);
  bind.if_set("withheld", v.withheld);
}

void describe(auto& bind, Regrade& v) {
  bind("id", v.id);
  bind("submission", v.submission);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("problem", v.problem);
  bind("assignment", v.assignment);
  bind("reason", v.reason);
  bind("asked_at", v.asked_at);
  bind.if_set("answer", v.answer);
  bind.if_set("answered_by", v.answered_by);
  bind("answered_at", v.answered_at);
}

void describe(auto& bind, RegradeList& v) { bind("regrades", v.regrades); }

void describe(auto& bind, RecordEntry& v) {
  bind("id", v.id);
  bind("at", v.at);
  bind("by", v.by);
  bind("kind", v.kind);
  bind.if_set("subject", v.subject);
  bind.if_set("user", v.user);
  bind.if_set("name", v.name);
  bind("what", v.what);
}

void describe(auto& bind, RecordPage& v) {
  bind("entries", v.entries);
  bind.if_set("next", v.next);
}

}  // namespace judge
