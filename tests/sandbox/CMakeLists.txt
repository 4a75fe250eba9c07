file(GLOB guest_sources CONFIGURE_DEPENDS guest/*.cpp)
add_executable(sandbox_guest ${guest_sources})
target_link_options(sandbox_guest PRIVATE -static)

add_executable(sandbox_sanitized sanitized.cpp)
target_compile_options(sandbox_sanitized PRIVATE -fsanitize=address,undefined)
target_link_options(sandbox_sanitized PRIVATE -fsanitize=address,undefined)

# Large frames meet the memory limit only if each of their pages is touched, and solutions are compiled this way too.
target_compile_options(sandbox_guest PRIVATE -fstack-clash-protection)

judge_test(sandbox
  SOURCES
    main.cpp harness.cpp host.cpp
    ceiling_test.cpp cleanup_test.cpp delegation_test.cpp files_test.cpp fork_test.cpp grants_test.cpp
    isolation_test.cpp memory_test.cpp pair_test.cpp process_test.cpp scratch_test.cpp scripts_test.cpp startup_test.cpp
    streams_test.cpp subprocess_test.cpp time_test.cpp turn_test.cpp
  LIBRARIES test_support)
add_dependencies(sandbox_tests sandbox_guest sandbox_sanitized)
target_compile_definitions(sandbox_tests PRIVATE
  GUEST_PROGRAM="$<TARGET_FILE:sandbox_guest>" SANITIZED_PROGRAM="$<TARGET_FILE:sandbox_sanitized>")

add_test(NAME sandbox_as_ordinary_user COMMAND sandbox_tests --gtest_brief=1 --as-ordinary-user)
set_tests_properties(sandbox_as_ordinary_user PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
