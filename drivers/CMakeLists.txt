# The judge compiles the drivers where it needs them. This is here so that the compiler and clang-tidy see this one too.
add_library(unit_test_driver OBJECT driver.cpp)

add_library(judge-executable-files MODULE executable_files.c)
target_compile_definitions(judge-executable-files PRIVATE _GNU_SOURCE)
target_compile_options(judge-executable-files PRIVATE -U_FORTIFY_SOURCE)
target_link_libraries(judge-executable-files PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(judge-executable-files PROPERTIES
  PREFIX ""
  OUTPUT_NAME executable-files
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec/judge)
add_dependencies(judge_reference judge-executable-files)

add_library(judge-gcc-plugin MODULE gcc_plugin.cpp)
target_link_options(judge-gcc-plugin PRIVATE -Wl,--as-needed)
set_target_properties(judge-gcc-plugin PROPERTIES
  PREFIX ""
  OUTPUT_NAME gcc-plugin
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec/judge)
add_dependencies(judge_reference judge-gcc-plugin)
