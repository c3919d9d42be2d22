#ifndef GNOMON_PYTHON_SHORTCUT_H_
#define GNOMON_PYTHON_SHORTCUT_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "gnomon/backend/backend.h"
#include "gnomon/python/snapshot.h"
#include "gnomon/python/variant.h"

namespace gnomon::python {

// Repeats a call with other floats and other elements, and takes no snapshot, which would cost more
// than a small function does. It serves a call whose arguments are positional numbers and arrays,
// which reads nothing mutable beside them, and which changes nothing.
class Shortcut {
 public:
  using Leaves = absl::InlinedVector<Leaf, 8>;

  // Whether the variant is of that kind. The snapshot has its roots.
  static bool Suits(const Variant& variant, const Snapshot& snapshot);
  // The snapshot has only just been taken.
  Shortcut(std::shared_ptr<const Variant> variant, const Snapshot& snapshot);

  // Whether the call has the key and the quantities of the first one. If so, `leaves` is its input.
  bool Accepts(nb::handle callee, nb::handle arguments, Leaves& leaves) const;
  nb::object Run(const Leaves& leaves) const;

  int Traverse(visitproc visit, void* arg) const;

 private:
  // A field of a function or of a cell, and what it held.
  struct Field {
    PyObject* const* address;
    PyObject* value;
  };
  // What was found at a root: an object or null, or the length of its dict.
  struct Finding {
    PyObject* value = nullptr;
    Py_ssize_t length = 0;

    static Finding At(const Root& root);
    friend bool operator==(const Finding&, const Finding&) = default;
  };
  struct Argument {
    Snapshot::Kind kind;
    PyTypeObject* type;
    PyObject* constant = nullptr;  // What it must equal, if anything.
    DType dtype = kBool;           // Of an array, as are the sizes.
    Tensor::Sizes sizes;
    std::optional<size_t> leaf;

    bool Accepts(nb::handle object) const;
  };

  PyObject* Hold(nb::handle object);
  void Watch(PyObject* const& field) { fields_.push_back({&field, Hold(field)}); }

  std::shared_ptr<const Variant> variant_;
  nb::list held_;  // All that is compared by its address, so that no other object can take that.
  nb::list classes_;
  PyObject* callee_;
  std::vector<Field> fields_;
  std::vector<Finding> findings_;
  std::vector<Argument> arguments_;
};

}  // namespace gnomon::python

#endif  // GNOMON_PYTHON_SHORTCUT_H_
