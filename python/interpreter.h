// The manners of CPython: its errors, its lock, and the Python half of this package.

#ifndef GNOMON_PYTHON_INTERPRETER_H_
#define GNOMON_PYTHON_INTERPRETER_H_

#include <exception>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "nanobind/nanobind.h"

namespace gnomon::python {

namespace nb = nanobind;

// These take the result of a function of CPython's, and throw if that failed.
inline nb::object Own(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}
inline void Require(int result) {
  if (result < 0) throw nb::python_error();
}

// It lasts as long as the string does.
std::string_view TextOf(nb::handle string);
nb::str ToString(std::string_view text);

// A definition in one of the package's modules, such as ("_reflection", "name_of").
nb::object FromPackage(const char* module, const char* name);

// Runs C++ that knows nothing of exceptions, while other threads run Python.
class Unlocked {
 public:
  // Throws what the first failed `Visit` did. Work that `may_be_brief` keeps the lock until it
  // calls `Release`, on the same thread, since handing the lock over costs as much as a small
  // function.
  void Run(absl::FunctionRef<void()> work, bool may_be_brief = false);
  void Release();
  // From within the work, on any thread: runs Python. False if this or an earlier visit has failed.
  bool Visit(absl::FunctionRef<void()> visit);

 private:
  std::optional<nb::gil_scoped_release> release_;
  std::exception_ptr failure_;
  bool is_exiting_thread_ = false;
};

}  // namespace gnomon::python

#endif  // GNOMON_PYTHON_INTERPRETER_H_
