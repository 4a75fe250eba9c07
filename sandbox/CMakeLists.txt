# What the launcher shares with its owner. It is a library of its own to keep Asio out of the launcher.
add_library(sandbox_common STATIC cgroup.cpp channel.cpp delegation.cpp scratch.cpp streams.cpp)

add_library(sandbox STATIC ceiling.cpp grants.cpp machine_turns.cpp process.cpp sandbox.cpp subprocess.cpp)
target_link_libraries(sandbox PUBLIC sandbox_common PRIVATE Boost::headers Threads::Threads)
target_compile_definitions(sandbox PRIVATE BOOST_PROCESS_USE_STD_FS)
if(TARGET Boost::process)
  target_link_libraries(sandbox PRIVATE Boost::process)
elseif(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  target_sources(sandbox PRIVATE boost_process_stand_in.cpp)
endif()

file(GLOB launcher_sources CONFIGURE_DEPENDS launcher/*.cpp)
add_executable(judge-launcher ${launcher_sources})
target_link_libraries(judge-launcher PRIVATE sandbox_common PkgConfig::seccomp)
# The launcher's resident size is the floor of every guest's peak memory.
target_link_options(judge-launcher PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
set_target_properties(judge-launcher PROPERTIES
  OUTPUT_NAME launcher RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec/judge)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_server/teardown.py)
file(READ fork_server/teardown.py teardown)
file(CONFIGURE OUTPUT teardown.py.inc CONTENT "R\"python(@teardown@)python\"\n" @ONLY)
file(GLOB fork_server_sources CONFIGURE_DEPENDS fork_server/*.cpp)
add_library(judge-fork-server MODULE ${fork_server_sources})
target_include_directories(judge-fork-server PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# It is loaded into guests, and must bring no library with it. Binding a function later would take the loader's lock.
target_compile_options(judge-fork-server PRIVATE
  -U_FORTIFY_SOURCE -fvisibility=hidden -fno-exceptions -fno-threadsafe-statics -fno-sanitize=all)
target_link_options(judge-fork-server PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections,--exclude-libs,ALL,-z,now)
set_target_properties(judge-fork-server PROPERTIES
  PREFIX "" OUTPUT_NAME fork-server LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec/judge)
add_dependencies(judge-launcher judge-fork-server)
