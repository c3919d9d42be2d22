#include "gnomon/python/interpreter.h"

#include <unistd.h>

#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"

namespace gnomon::python {
namespace {

bool IsExiting() {
#if PY_VERSION_HEX >= 0x030D0000
  return Py_IsFinalizing() != 0;
#else
  return _Py_IsFinalizing() != 0;
#endif
}

// CPython unwinds a daemon thread that asks for the lock once the interpreter is exiting, and our
// destructors need the lock. Such a thread waits for the end of the process instead.
void StayOutIfExiting(bool is_exiting_thread) {
  while (!is_exiting_thread && IsExiting()) pause();
}

}  // namespace

std::string_view TextOf(nb::handle string) {
  Py_ssize_t length = 0;
  const char* text = PyUnicode_AsUTF8AndSize(string.ptr(), &length);
  if (text == nullptr) throw nb::python_error();
  return {text, static_cast<size_t>(length)};
}

nb::str ToString(std::string_view text) {
  return nb::borrow<nb::str>(Own(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace")));
}

nb::object FromPackage(const char* module, const char* name) {
  return nb::module_::import_((std::string("gnomon.") + module).c_str()).attr(name);
}

void Unlocked::Release() {
  if (!release_) release_.emplace();
}

void Unlocked::Run(absl::FunctionRef<void()> work, bool may_be_brief) {
  is_exiting_thread_ = IsExiting();
  {
    const absl::Cleanup acquire = [&] { release_.reset(); };
    if (!may_be_brief) Release();
    work();
    if (release_) StayOutIfExiting(is_exiting_thread_);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

bool Unlocked::Visit(absl::FunctionRef<void()> visit) {
  if (failure_) return false;
  StayOutIfExiting(is_exiting_thread_);
  const nb::gil_scoped_acquire acquire;
  try {
    visit();
  } catch (const std::exception&) {
    failure_ = std::current_exception();
  }
  return !failure_;
}

}  // namespace gnomon::python
