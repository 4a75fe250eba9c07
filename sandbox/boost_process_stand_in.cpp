// Since Boost 1.86, Boost.Process is a compiled library, which Debian 13 leaves out of its Boost 1.88. These are the
// four functions of it that the headers in subprocess.cpp refer to. The file is built only if the library is missing.
#include <boost/process/v2/detail/last_error.hpp>
#include <boost/process/v2/error.hpp>
#include <boost/process/v2/posix/detail/close_handles.hpp>
#include <cerrno>

namespace boost::process::v2 {

error_code detail::get_last_error() { return {errno, system_category()}; }

// `start_subprocess` has closed them by then.
void posix::detail::close_all(const std::vector<int>&, error_code&) {}

// The headers take their addresses, and nothing that we call makes such an error.
const error_category& error::get_utf8_category() { return system_category(); }
const error_category& error::get_exit_code_category() { return system_category(); }

}  // namespace boost::process::v2
