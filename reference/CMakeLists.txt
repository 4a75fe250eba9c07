add_library(judge_plugin_api INTERFACE)
target_include_directories(judge_plugin_api INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_features(judge_plugin_api INTERFACE cxx_std_20)

# Plugins given as source are built against these copies.
foreach(header plugin.h plugin.hpp)
  configure_file(include/judge/${header} ${CMAKE_BINARY_DIR}/include/judge/${header} COPYONLY)
endforeach()

# The host starts once per call, and loading the shared C++ library would be much of that: see docs/plugins.md.
set(fast_start -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed)

add_executable(judge-plugin-host host.cpp)
target_link_libraries(judge-plugin-host PRIVATE judge_plugin_api ${CMAKE_DL_LIBS})
target_link_options(judge-plugin-host PRIVATE ${fast_start})
set_target_properties(judge-plugin-host PROPERTIES
  OUTPUT_NAME plugin-host
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec/judge)

add_custom_target(judge_reference)
add_dependencies(judge_reference judge-plugin-host)

# Builds the given sources of the folder NAME as lib/judge/plugins/NAME.so.
function(judge_bundled_plugin name)
  set(target judge-plugin-${name})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  list(TRANSFORM ARGN PREPEND ${name}/ OUTPUT_VARIABLE sources)
  add_library(${target} MODULE ${sources})
  target_link_libraries(${target} PRIVATE judge_plugin_api)
  target_link_options(${target} PRIVATE ${fast_start} LINKER:--version-script=${exports})
  set_target_properties(${target} PROPERTIES
    PREFIX ""
    OUTPUT_NAME ${name}
    LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib/judge/plugins)
  add_dependencies(judge_reference ${target})
endfunction()

judge_bundled_plugin(false-coin log.cpp generate.cpp shrink.cpp plugin.cpp)
judge_bundled_plugin(tic-tac-toe board.cpp generate.cpp shrink.cpp plugin.cpp)
