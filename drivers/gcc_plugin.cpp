// SPDX-License-Identifier: MIT-0
//
// A plugin for g++ that adds `#pragma judge instantiate`. The compiler puts off instantiating templates until the end
// of the source, so a precompiled header leaves that work to every program that uses it. The pragma has it done at
// once. It declares what it needs of the compiler, since the headers for plugins are a large package of their own.

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage): the compiler fixes these names
struct cpp_reader;
void instantiate_pending_templates(int retries);
void c_register_pragma(const char* space, const char* name, void (*handler)(cpp_reader*));

extern "C" {

int plugin_is_GPL_compatible;

int plugin_init(void* /*arguments*/, void* /*version*/) {
  c_register_pragma("judge", "instantiate", [](cpp_reader*) { instantiate_pending_templates(0); });
  return 0;
}
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
