#include "gnomon/python/results.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "gnomon/infer/host.h"
#include "gnomon/python/interpreter.h"

namespace gnomon::python {
namespace {

bool Admits(const AbstractValue& type, const Value& value) {
  if (const Tensor* tensor = value.tensor()) {
    if (const auto* array = type.As<abstract::Array>()) {
      return array->dtype == tensor->dtype() && std::ssize(array->shape) == tensor->rank();
    }
    const auto* scalar = type.As<abstract::Scalar>();
    return scalar != nullptr && !scalar->weak && scalar->dtype == tensor->dtype() &&
           tensor->rank() == 0;
  }
  const Value::Labels* labels = value.labels();
  if (const auto* record = type.As<abstract::Record>()) {
    return labels != nullptr && labels->name == record->name && labels->keys == record->keys;
  }
  if (type.Is<abstract::List>()) return labels != nullptr && labels->name == Value::Labels::kList;
  const auto* tuple = type.As<abstract::Tuple>();
  return tuple != nullptr && labels == nullptr && tuple->elements.size() == value.tuple()->size();
}

// A value does not tell a scalar from an array with no axes, nor an array's family. Its type does.
const AbstractValue& MemberFor(const AbstractValue& type, const Value& value) {
  const auto* choice = type.As<abstract::Union>();
  if (choice == nullptr) return type;
  return *std::ranges::find_if(choice->members,
                               [&](const auto& one) { return Admits(one, value); });
}

const AbstractValue& TypeOfPart(const AbstractValue& type, size_t position) {
  if (const auto* tuple = type.As<abstract::Tuple>()) return tuple->elements[position];
  if (const auto* list = type.As<abstract::List>()) return list->element;
  return type.As<abstract::Record>()->fields[position];
}

class Converter {
 public:
  Converter(const Snapshot& snapshot, nb::handle makers) : snapshot_(snapshot), makers_(makers) {}

  nb::object Convert(const Value& value, const AbstractValue& declared) const {
    if (const Number* number = value.number()) return ToPythonNumber(*number);
    if (const std::string* text = value.text()) return ToString(*text);
    if (value.is_none()) return nb::none();
    const AbstractValue& type = MemberFor(declared, value);
    if (const Tensor* tensor = value.tensor()) {
      const auto* array = type.As<abstract::Array>();
      if (array == nullptr) return ToScalar(tensor->At(0));
      if (array->family == Family::kNumPy) return ToArray(*tensor);
      return makers_.attr("tensor")(ToArray(*tensor));
    }
    const Value::Labels* labels = value.labels();
    if (labels != nullptr && labels->name == Host::kIdentity) {
      return snapshot_.nodes()[std::stoi(labels->keys.front())].object;
    }
    const Value::Tuple& parts = *value.tuple();
    nb::object tuple = Own(PyTuple_New(std::ssize(parts)));
    for (size_t i = 0; i < parts.size(); ++i) {
      PyTuple_SET_ITEM(tuple.ptr(), i, Convert(parts[i], TypeOfPart(type, i)).release().ptr());
    }
    if (labels == nullptr) return tuple;
    return labels->name == Value::Labels::kList ? nb::list(tuple) : MakerFor(type)(tuple);
  }

 private:
  // The types live as long as the makers do, so their addresses can be the keys.
  nb::object MakerFor(const AbstractValue& type) const {
    const abstract::Record& record = *type.As<abstract::Record>();
    const nb::object key = Own(PyLong_FromSize_t(reinterpret_cast<uintptr_t>(&record)));
    if (PyObject* known = PyDict_GetItem(makers_.ptr(), key.ptr())) return nb::borrow(known);
    nb::list keys;
    for (const std::string& text : record.keys) keys.append(ToString(text));
    return makers_.attr("add")(key, ToString(record.name), keys);
  }

  const Snapshot& snapshot_;
  nb::handle makers_;
};

}  // namespace

nb::object Conclude(const Value& result, const AbstractValue& type, const Snapshot& snapshot,
                    nb::handle makers) {
  const Converter converter(snapshot, makers);
  const Value::Tuple& parts = *result.tuple();
  nb::object value = converter.Convert(parts.front(), TypeOfPart(type, 0));
  // Nothing changes unless everything can be converted.
  std::vector<nb::object> changes;
  for (size_t i = 1; i < parts.size(); ++i) {
    changes.push_back(converter.Convert(parts[i], TypeOfPart(type, i)));
  }
  for (const nb::object& change : changes) {
    const nb::handle target = snapshot.nodes()[nb::cast<int>(change[0])].object;
    makers.attr("change")(target, change[1], change[2]);
  }
  return value;
}

}  // namespace gnomon::python
