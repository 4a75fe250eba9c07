file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
judge_test(judge SOURCES ${sources} LIBRARIES test_support judge_web)
