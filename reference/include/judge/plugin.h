// The interface between the judge and a solver plugin, for C99 and C++. See docs/plugins.md.
//
// A plugin is a shared library that exports one function, judge_plugin_entry. The host calls one role, once, on one
// thread, in a sandbox without files or processes. No memory changes owner, and no exception may leave a role.
//
// A plugin that works today keeps working. Both structures grow only at their end and state their own size, so each
// side ignores members that it does not know. JUDGE_PLUGIN_ABI rises only when an older host would misread a newer
// plugin, and a host loads every version up to its own.
#ifndef JUDGE_PLUGIN_H
#define JUDGE_PLUGIN_H

// NOLINTBEGIN(modernize-*,performance-enum-size): this header is also C.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define JUDGE_PLUGIN_ABI 1

/// What a role returns.
enum {
  JUDGE_OK = 0,
  JUDGE_INVALID = 1,  ///< The input breaks the statement's rules.
  JUDGE_FAILED = 2    ///< The plugin could not do its work.
};

/// The range of a generator's `size`: from the smallest inputs to the statement's bounds.
enum { JUDGE_MIN_SIZE = 1, JUDGE_MAX_SIZE = 100 };

/// What the host offers to a role. It is valid until the role returns.
typedef struct judge_host {
  uint32_t struct_size;  ///< sizeof(judge_host) as the host knows it.
  void* context;         ///< The first argument of the functions below.

  /// Appends bytes to the answer or the generated input; in `shrink`, each call is one whole candidate, without NULs.
  /// Returns 0 once the host wants no more. The role may then stop, and still returns JUDGE_OK.
  int (*write)(void* context, const char* data, size_t length);

  /// Says why the role is about to return something other than JUDGE_OK. The host copies the message.
  void (*explain)(void* context, const char* message);
} judge_host;

/// The roles of a plugin. All but `solve` may be null. `input[length]` is always a NUL.
typedef struct judge_plugin {
  uint32_t abi_version;  ///< JUDGE_PLUGIN_ABI
  uint32_t struct_size;  ///< sizeof(judge_plugin)

  /// Writes the answer to `input`.
  int (*solve)(const judge_host* host, const char* input, size_t length);

  /// Returns JUDGE_OK if `input` keeps to the statement, else JUDGE_INVALID.
  int (*validate)(const judge_host* host, const char* input, size_t length);

  /// Writes a valid input that depends on nothing but `seed` and `size`.
  int (*generate)(const judge_host* host, uint64_t seed, uint32_t size);

  /// Writes smaller inputs that resemble `input`, the boldest cut first.
  int (*shrink)(const judge_host* host, const char* input, size_t length);
} judge_plugin;

/// The one exported symbol. The result must stay valid while the library is loaded.
__attribute__((visibility("default"))) const judge_plugin* judge_plugin_entry(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*,performance-enum-size)

#endif
