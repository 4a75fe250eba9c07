#include "judge/cli/dispatch.hpp"

int main(int argc, char** argv) { return judge::cli::dispatch({argv + 1, argv + argc}); }
