# These parsers are compiled in, so that a build with sanitizers can do without Beast, NATS and the store.
set(outer_parsers cluster/servers.cpp http/multipart.cpp http/transport/url.cpp web/problems/markdown.cpp)
list(TRANSFORM outer_parsers PREPEND ${CMAKE_SOURCE_DIR}/judge/)
add_library(outer_parsers OBJECT ${outer_parsers})
target_link_libraries(outer_parsers PUBLIC judge_problem Boost::url)

add_library(fuzz_targets STATIC targets.cpp archives.cpp documents.cpp input_formats.cpp programs.cpp values.cpp)
target_link_libraries(fuzz_targets PUBLIC judge_judge0 outer_parsers)
target_compile_definitions(fuzz_targets PRIVATE JUDGE_SOURCE_DIR="${CMAKE_SOURCE_DIR}")

if(JUDGE_FUZZ)
  add_executable(fuzz fuzzer.cpp)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer_entry OBJECT fuzzer.cpp)  # Only so that it is compiled and linted.
  judge_test(fuzz SOURCES seeds_test.cpp LIBRARIES fuzz_targets)
endif()
