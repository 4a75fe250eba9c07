cmake_minimum_required(VERSION 3.25)
project(judge VERSION 1.0.0 LANGUAGES C CXX)

include(CTest)
include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/locales.cmake)

# The build tree has the layout of an installation, and the executable finds the rest from its own path.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share/judge)
foreach(data problems languages drivers docs pages)
  file(CREATE_LINK ${CMAKE_SOURCE_DIR}/${data} ${CMAKE_BINARY_DIR}/share/judge/${data} SYMBOLIC)
endforeach()

add_subdirectory(sandbox)
add_subdirectory(reference)
add_subdirectory(drivers)
add_subdirectory(judge)
add_subdirectory(packaging)
if(JUDGE_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(BUILD_TESTING)
  add_subdirectory(tests)
endif()
