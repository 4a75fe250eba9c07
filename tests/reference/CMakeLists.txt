# The tests load the built host and plugins, so linking this makes sure that those exist.
add_library(judge_reference_under_test INTERFACE)
target_link_libraries(judge_reference_under_test INTERFACE judge_plugin_api ${CMAKE_DL_LIBS})
add_dependencies(judge_reference_under_test judge_reference)

judge_test(reference
  SOURCES
    bundled_problem.cpp plugin_folder.cpp
    bundled_problem_test.cpp false_coin_test.cpp helper_test.cpp host_test.cpp manual_test.cpp tic_tac_toe_test.cpp
  LIBRARIES judge_reference_under_test sandbox)
