file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
judge_test(daemon SOURCES ${sources} LIBRARIES end_to_end_harness judge_web)
