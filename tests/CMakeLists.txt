find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

add_compile_definitions(JUDGE_SOURCE_DIR="${CMAKE_SOURCE_DIR}" JUDGE_BUILD_DIR="${CMAKE_BINARY_DIR}")
add_compile_options(-O0)

add_library(test_support STATIC support/fixtures.cpp)
target_link_libraries(test_support PUBLIC judge_language GTest::gmock)
add_dependencies(test_support judge-launcher judge_reference locales)

# One executable, and one CTest test, for a folder of tests.
function(judge_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock_main rapidcheck)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

add_subdirectory(reference)
add_subdirectory(sandbox)
add_subdirectory(judge)
add_subdirectory(end_to_end)
add_subdirectory(daemon)
add_subdirectory(lti)
add_subdirectory(browser)
add_subdirectory(manual)
add_subdirectory(bench)
add_subdirectory(fuzz)
