#pragma once

#include "judge/model/account.hpp"
#include "judge/model/rejudge.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/bodies.hpp"

namespace judge {

void describe(auto& bind, Identity& v) {
  bind("issuer", v.issuer);
  bind("subject", v.subject);
}

void describe(auto& bind, User& v) {
  bind("name", v.id);
  bind.if_set("key", v.key);
  bind.if_set("display_name", v.name);
  bind.if_set("aliases", v.aliases);
  bool staff = v.role == Role::Staff;  // NOLINT(misc-const-correctness): reading JSON sets it
  bind("staff", staff);
  if (staff && v.role != Role::Staff) v.role = Role::Staff;  // Release 1.0's clients send no role.
  bind("role", v.role);
  bind.if_set("section", v.section);
  bind("has_account", v.has_account);
  bind.if_set("identities", v.identities);
  bind.if_set("provisional", v.provisional);
  bind.if_set("judge0", v.judge0_client);
}

void describe(auto& bind, UserList& v) { bind("users", v.users); }

void describe(auto& bind, UserChange& v) {
  bind.if_set("display_name", v.name);
  bind.if_set("section", v.section);
  bind.if_set("role", v.role);
}

void describe(auto& bind, RosterPreview::Row& v) {
  bind("user", v.user);
  bind("before", v.before);
  bind("takes_over", v.takes_over);
  bind("gets_key", v.gets_key);
}

void describe(auto& bind, RosterPreview& v) {
  bind("rows", v.rows);
  bind("doubts", v.doubts);
  bind("unlisted", v.unlisted);
}

void describe(auto& bind, VerdictAndScore& v) {
  bind("verdict", v.verdict);
  bind("score", v.score);
}

void describe(auto& bind, Change& v) {
  bind("id", v.id);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("problem", v.problem);
  bind("before", v.before);
  bind("after", v.after);
}

void describe(auto& bind, Rejudge& v) {
  bind("id", v.id);
  bind("dry_run", v.dry_run);
  bind("done", v.done);
  bind("total", v.total);
  bind.if_set("cancelled", v.cancelled);
  bind("changes", v.changes);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, Cancellation& v) {
  bind("dry_run", v.dry_run);
  bind("submissions", v.submissions);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, SubmissionBody& v) {
  bind("problem", v.problem);
  bind.if_set("user", v.user);
  bind.if_set("language", v.language);
  bind.if_set("files", v.files);
  bind.if_set("assignment", v.assignment);
  bind.if_set("at", v.submitted_at);
  bind.if_set("filename", v.filename);
  bind.if_set("source", v.source);
}

void describe(auto& bind, ErrorBody& v) {
  bind("error", v.error);
  bind("code", v.code);
}

void describe(auto& bind, Health& v) {
  bind("status", v.status);
  bind("queued", v.queued);
  bind("running", v.running);
  bind.if_set("trials", v.trials);
  bind.if_set("error", v.error);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, LanguageList::Item& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind("family", v.family);
  bind("extensions", v.extensions);
  bind("headers", v.headers);
  bind("variant", v.variant);
  bind.if_set("secondary", v.secondary);
  bind.if_set("accessory", v.accessory);
  bind.if_set("on_request", v.on_request);
  bind("available", v.available);
}

void describe(auto& bind, LanguageList& v) {
  bind("languages", v.languages);
  bind("secondary_languages", v.secondary_languages);
}

void describe(auto& bind, SolveBody& v) {
  bind("base64", wire::Base64{v.input});
  bind.if_set("encoding", v.encoding);
}

void describe(auto& bind, Solved& v) { bind("base64", wire::Base64{v.answer}); }

void describe(auto& bind, FileList& v) { bind("files", v.files); }

void describe(auto& bind, DoubtList& v) { bind("doubts", v.doubts); }

void describe(auto& bind, BatchList& v) { bind("batches", v.batches); }

}  // namespace judge
