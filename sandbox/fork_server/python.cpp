#include "sandbox/fork_server/python.hpp"

#include <cstdlib>
#include <utility>

#include "sandbox/fork_server/server.hpp"

// From Python's public interface, as it has stood since version 3.2. They are null in another program.
// NOLINTBEGIN(readability-identifier-naming)
struct PyObject;
#pragma GCC visibility push(default)
extern "C" {
[[gnu::weak]] int Py_IsInitialized();
[[gnu::weak]] void Py_Exit(int status);
[[gnu::weak]] int PyGILState_Ensure();
[[gnu::weak]] void PyGILState_Release(int state);
[[gnu::weak]] PyObject* PyEval_GetFrame();
[[gnu::weak]] PyObject* PyDict_New();
[[gnu::weak]] PyObject* PyDict_GetItemString(PyObject* dictionary, const char* key);
[[gnu::weak]] PyObject* PyObject_CallObject(PyObject* function, PyObject* arguments);
[[gnu::weak]] PyObject* PyObject_CallFunction(PyObject* function, const char* format, ...);
[[gnu::weak]] int PyObject_IsTrue(PyObject* value);
[[gnu::weak]] void PyErr_Clear();
[[gnu::weak]] PyObject* PyRun_StringFlags(const char* code, int start, PyObject* globals, PyObject* locals,
                                          void* flags);
[[gnu::weak]] int PyRun_SimpleFileExFlags(FILE* file, const char* name, int closes, void* flags);
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)

namespace sandbox::fork_server {
namespace {

constexpr const char* kTeardownSource =
#include "teardown.py.inc"
    ;

PyObject* teardown_is_needless = nullptr;

}  // namespace

void prepare_python(const char* modules) {
  constexpr int kWholeFile = 257;  // Py_file_input
  if (!PyRun_SimpleFileExFlags || !Py_IsInitialized()) return;
  const int lock = PyGILState_Ensure();
  PyObject* names = PyDict_New();
  if (!names || !PyRun_StringFlags(kTeardownSource, kWholeFile, names, names, nullptr)) give_up();
  if (!PyObject_CallFunction(PyDict_GetItemString(names, "prepare"), "s", modules)) give_up();
  teardown_is_needless = PyDict_GetItemString(names, "teardown_is_needless");
  PyGILState_Release(lock);
}

void run_if_python_script(FILE* file, const char* path) {
  PyObject* is_needless = std::exchange(teardown_is_needless, nullptr);
  if (!is_needless) return;
  const int lock = PyGILState_Ensure();
  const bool is_called_from_python = PyEval_GetFrame() != nullptr;
  if (is_called_from_python) {
    PyGILState_Release(lock);
    return;
  }
  if (PyRun_SimpleFileExFlags(file, path, /*closes=*/1, nullptr) != 0) Py_Exit(1);
  PyObject* answer = PyObject_CallObject(is_needless, nullptr);
  if (answer && PyObject_IsTrue(answer) == 1) std::exit(0);
  PyErr_Clear();
  Py_Exit(0);
}

}  // namespace sandbox::fork_server
