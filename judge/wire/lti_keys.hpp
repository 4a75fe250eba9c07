#pragma once

#include "judge/model/lti.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {

void describe(auto& bind, Platform& v) {
  bind("id", v.id);
  bind("issuer", v.issuer);
  bind("client_id", v.client_id);
  bind("auth_url", v.auth_url);
  bind("token_url", v.token_url);
  bind("keys_url", v.keys_url);
  bind.if_set("token_audience", v.token_audience);
  bind("addresses", v.addresses);
  bind("site", v.site);
}

void describe(auto& bind, Invitation& v) {
  bind("address", v.address);
  bind("site", v.site);
  bind("url", v.url);
  bind("expires_at", v.expires_at);
}

void describe(auto& bind, ToolSettings& v) {
  bind("launch_url", v.launch_url);
  bind("login_url", v.login_url);
  bind("keys_url", v.keys_url);
  bind("canvas_json", v.canvas_json);
}

void describe(auto& bind, SiteCourse& v) {
  bind("id", v.id);
  bind("platform", v.platform);
  bind("deployment", v.deployment);
  bind("context", v.context);
  bind("title", v.title);
  bind("connected", v.connected);
  bind.if_set("asked_by", v.asked_by);
  bind("roster_read_at", v.roster_read_at);
}

/// Only for the store, which has the rest in columns.
void describe(auto& bind, Member& v) {
  bind("name", v.name);
  bind("fixed_ids", v.fixed_ids);
  bind("own_ids", v.own_ids);
  bind("test_student", v.is_test_student);
}

void describe(auto& bind, SiteGrade& v) {
  bind("line_item", v.line_item);
  bind("column", v.column);
  bind("assignment", v.assignment);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("state", v.state);
  bind("score", v.score);
  bind("on_site", v.on_site);
  bind.if_set("reason", v.reason);
  bind.if_set("tried_at", v.tried_at);
  bind.if_set("retry_at", v.retry_at);
}

void describe(auto& bind, SiteGrades& v) { bind("grades", v.grades); }

void describe(auto& bind, ShownLineItem& v) {
  bind("id", v.id);
  bind("label", v.label);
  bind("assignment", v.assignment);
  bind("sent", v.sent);
  bind("waiting", v.waiting);
  bind("held", v.held);
  bind("refused", v.refused);
  bind("differs", v.differs);
  bind.if_set("trouble", v.trouble);
}

void describe(auto& bind, ShownCourse& v) {
  describe(bind, static_cast<SiteCourse&>(v));
  bind("students", v.students);
  bind("staff", v.staff);
  bind("warnings", v.warnings);
  bind("line_items", v.line_items);
}

void describe(auto& bind, ShownPlatform& v) {
  describe(bind, static_cast<Platform&>(v));
  bind("courses", v.courses);
}

void describe(auto& bind, Status& v) { bind("platforms", v.platforms); }

}  // namespace judge::lti
