find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

# One executable, and one CTest test, for a folder of tests.
function(judge_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock_main rapidcheck)
  target_compile_definitions(${name}_tests PRIVATE
    JUDGE_SOURCE_DIR="${CMAKE_SOURCE_DIR}" JUDGE_BUILD_DIR="${CMAKE_BINARY_DIR}")
  target_compile_options(${name}_tests PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

add_subdirectory(reference)
