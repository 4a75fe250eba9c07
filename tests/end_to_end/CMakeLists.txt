add_library(end_to_end_harness STATIC harness.cpp processes.cpp served.cpp soak.cpp)
target_link_libraries(end_to_end_harness PUBLIC test_support judge_transport Boost::json)
add_dependencies(end_to_end_harness judge)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
# These spend their time in compilers, and run beside the others.
set(coursework ${CMAKE_CURRENT_SOURCE_DIR}/coursework_test.cpp ${CMAKE_CURRENT_SOURCE_DIR}/unit_tests_test.cpp)
list(REMOVE_ITEM sources ${coursework})
judge_test(coursework SOURCES ${coursework} LIBRARIES end_to_end_harness test_support)
judge_test(end_to_end SOURCES ${sources} LIBRARIES end_to_end_harness test_support SQLite::SQLite3)
target_compile_definitions(end_to_end_tests PRIVATE JUDGE_CPACK="${CMAKE_CPACK_COMMAND}")
add_dependencies(end_to_end_tests manual)
