# The judge compiles the drivers where it needs them. This is here so that the compiler and clang-tidy see this one too.
add_library(unit_test_driver OBJECT driver.cpp)
