#pragma once
// Judge0's limits with its default configuration, and ours where it has none.

#include <array>

#include "judge/model/execution.hpp"

namespace judge::judge0 {

inline constexpr const char* kVersion = "1.13.1";

struct LimitField {
  const char* name;
  double ExecutionLimits::* member;
  double usual, least, most;
  bool is_decimal = false;  ///< The others are whole numbers.
};

// clang-format off
inline constexpr std::array kLimitFields{
    //                                                                              usual   least most
    LimitField{"number_of_runs",               &ExecutionLimits::repeats,           1,      1,    20},
    LimitField{"cpu_time_limit",               &ExecutionLimits::cpu_seconds,       5,      0,    15, true},
    LimitField{"cpu_extra_time",               &ExecutionLimits::extra_cpu_seconds, 1,      0,    5,  true},
    LimitField{"wall_time_limit",              &ExecutionLimits::wall_seconds,      10,     1,    20, true},
    LimitField{"memory_limit",                 &ExecutionLimits::memory_kb,         128000, 2048, 512000},
    LimitField{"stack_limit",                  &ExecutionLimits::stack_kb,          64000,  0,    128000},
    LimitField{"max_processes_and_or_threads", &ExecutionLimits::threads,           60,     1,    120},
    LimitField{"max_file_size",                &ExecutionLimits::file_kb,           1024,   0,    4096}};
// clang-format on

inline constexpr Bytes kLargestFile = 4 * kMiB;  ///< What a `max_file_size` of 0 stands for.
inline constexpr size_t kLongestOptions = 512;
inline constexpr size_t kLongestCallbackUrl = 2048;
inline constexpr size_t kLargestBatch = 20;
inline constexpr Bytes kMostExtracted = 10 * kMiB;
inline constexpr size_t kMostExtractedFiles = 1000;
inline constexpr size_t kMostQueued = 1000;  ///< For each user.

inline constexpr int64_t kCallbackTries = 3;
inline constexpr std::chrono::seconds kCallbackTimeout{5};

}  // namespace judge::judge0
