#pragma once

#include "judge/model/contest.hpp"
#include "judge/wire/binding.hpp"

namespace judge {

void describe(auto& bind, Contest::Problem& v) {
  bind("id", v.id);
  bind("label", v.label);
  bind.if_set("color", v.color);
  bind.if_set("rgb", v.rgb);
}

void describe(auto& bind, Contest& v) {
  bind("name", v.name);
  bind("title", v.title);
  bind("style", v.style);
  bind("problems", v.problems);
  bind("start", v.start);
  bind("duration_ms", v.duration);
  bind("freeze_ms", v.freeze);
  bind("penalty_minutes", v.penalty);
  bind("compile_penalty", v.compile_penalty);
  bind("languages", v.languages);
  bind("public", v.is_public);
  bind("practice", v.practice);
  bind("thawed_at", v.thawed_at);
  bind("finalized_at", v.finalized_at);
}

void describe(auto& bind, Team& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind("label", v.label);
  bind.if_set("icpc_id", v.icpc_id);
  bind.if_set("organization", v.organization);
  bind("groups", v.groups);
  bind("hidden", v.hidden);
  bind("disqualified", v.disqualified);
  bind.if_set("members", v.members);
}

void describe(auto& bind, TeamGroup& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind.if_set("type", v.type);
  bind.if_set("icpc_id", v.icpc_id);
}

void describe(auto& bind, Organization& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind.if_set("formal_name", v.formal_name);
  bind.if_set("country", v.country);
  bind.if_set("icpc_id", v.icpc_id);
}

void describe(auto& bind, ContestAccount& v) {
  bind("username", v.username);
  bind("password", v.password);
  bind.if_set("name", v.name);
  bind.if_set("team", v.team);
  bind("role", v.role);
}

void describe(auto& bind, ContestSetup& v) {
  describe(bind, v.contest);
  bind.if_set("teams", v.teams);
  bind.if_set("groups", v.groups);
  bind.if_set("organizations", v.organizations);
}

void describe(auto& bind, ContestImport& v) {
  describe(bind, static_cast<ContestSetup&>(v));
  bind("accounts", v.accounts);
}

void describe(auto& bind, ShownContest& v) {
  describe(bind, static_cast<ContestSetup&>(v));
  bind("phase", v.phase);
  bind("frozen", v.frozen);
  bind.if_set("own_team", v.own_team);
  bind.if_set("accounts", v.accounts);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, ContestList& v) { bind("contests", v.contests); }

void describe(auto& bind, ContestChange& v) {
  bind.if_set("title", v.title);
  bind.if_set("style", v.style);
  bind.if_set("problems", v.problems);
  bind.if_set("languages", v.languages);
  bind.if_set("start", v.start);
  bind.if_set("duration_ms", v.duration);
  bind.if_set("freeze_ms", v.freeze);
  bind.if_set("penalty_minutes", v.penalty);
  bind.if_set("compile_penalty", v.compile_penalty);
  bind.if_set("public", v.is_public);
  bind.if_set("practice", v.practice);
  bind.if_set("thawed", v.thawed);
  bind.if_set("finalized", v.finalized);
}

void describe(auto& bind, NewTeams& v) { bind("teams", v.teams); }

void describe(auto& bind, TeamChange& v) {
  bind.if_set("name", v.name);
  bind.if_set("hidden", v.hidden);
  bind.if_set("disqualified", v.disqualified);
  bind.if_set("members", v.members);
  bind.if_set("new_password", v.new_password);
}

void describe(auto& bind, Clarification& v) {
  bind("id", v.id);
  bind.if_set("from_team", v.from_team);
  bind.if_set("to_team", v.to_team);
  bind.if_set("reply_to", v.reply_to);
  bind.if_set("problem", v.problem);
  bind("text", v.text);
  bind("at", v.at);
  bind.if_set("by", v.by);
}

void describe(auto& bind, NewClarification& v) {
  bind("text", v.text);
  bind.if_set("problem", v.problem);
  bind.if_set("to_team", v.to_team);
  bind.if_set("reply_to", v.reply_to);
  bind.if_set("to_all", v.to_all);
  bind.if_set("quote", v.quote);
}

void describe(auto& bind, ClarificationList& v) { bind("clarifications", v.clarifications); }

void describe(auto& bind, Standings::Cell& v) {
  bind("judged", v.judged);
  bind("pending", v.pending);
  bind("solved", v.solved);
  bind("first", v.first);
  bind("minute", v.minute);
  bind("score", v.score);
}

void describe(auto& bind, Standings::Row& v) {
  bind("rank", v.rank);
  bind("team", v.team);
  bind("name", v.name);
  bind("solved", v.solved);
  bind("penalty", v.penalty);
  bind("score", v.score);
  bind("last_minute", v.last_minute);
  bind("problems", v.cells);
}

void describe(auto& bind, Standings& v) {
  bind("style", v.style);
  bind("frozen", v.frozen);
  bind("problems", v.problems);
  bind("rows", v.rows);
}

}  // namespace judge
