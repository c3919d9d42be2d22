#include "gnomon/python/shortcut.h"

#include <algorithm>
#include <new>
#include <span>
#include <utility>
#include <variant>

#include "gnomon/pipeline/separation.h"
#include "gnomon/python/errors.h"
#include "gnomon/python/interpreter.h"

namespace gnomon::python {
namespace {

using Kind = Snapshot::Kind;

bool IsPlainArray(const std::optional<ArrayFacts>& facts) {
  return facts && facts->order == ArrayFacts::Order::kC && facts->is_writable &&
         !facts->sizes.empty();
}

bool IsPlainArgument(const Snapshot::Node& node) {
  return node.kind == Kind::kLiteral || node.kind == Kind::kNumber ||
         (node.kind == Kind::kArray && IsPlainArray(FactsOf(node.object)));
}

// Whether the object gives the same nodes for as long as the fields that are watched stay the same.
bool IsSteady(const Snapshot::Node& node) {
  switch (node.kind) {
    case Kind::kFunction:
      return PyFunction_GET_KW_DEFAULTS(node.object.ptr()) == nullptr;
    case Kind::kRecipe:
      return nb::isinstance(node.object, FromPackage("_recipes", "IMMUTABLE"));
    case Kind::kArray:
    case Kind::kList:
    case Kind::kDict:
    case Kind::kInstance:
    case Kind::kTyped:
    case Kind::kForeign:
      return false;
    default:
      return true;
  }
}

bool IsOneLeaf(const AbstractValue& type) {
  const auto* array = type.As<abstract::Array>();
  return type.Is<abstract::Scalar>() || (array != nullptr && array->family == Family::kNumPy);
}

bool IsPlainResult(const AbstractValue& type) {
  if (const auto* tuple = type.As<abstract::Tuple>()) {
    return std::ranges::all_of(tuple->elements, IsPlainResult);
  }
  const auto* choice = type.As<abstract::Union>();
  return choice != nullptr ? std::ranges::all_of(choice->members, IsOneLeaf) : IsOneLeaf(type);
}

// Consumes the leaves of a plain result.
nb::object ToResult(const AbstractValue& type, Leaf*& next) {
  if (const auto* scalar = type.As<abstract::Scalar>()) {
    const Number& number = std::get<Number>(*next++);
    return scalar->weak ? ToPythonNumber(number) : ToScalar(number);
  }
  if (const auto* tuple = type.As<abstract::Tuple>()) {
    nb::object parts = Own(PyTuple_New(std::ssize(tuple->elements)));
    for (Py_ssize_t i = 0; const AbstractValue& part : tuple->elements) {
      PyTuple_SET_ITEM(parts.ptr(), i++, ToResult(part, next).release().ptr());
    }
    return parts;
  }
  if (const auto* choice = type.As<abstract::Union>()) {
    const int64_t tag = std::get<Number>(*next++).Get<int64_t>();
    Leaf* member = std::exchange(next, next + choice->members.size()) + tag;
    return ToResult(choice->members[tag], member);
  }
  Leaf& leaf = *next++;
  const auto* number = std::get_if<Number>(&leaf);
  return ToArray(number != nullptr ? Tensor::Of(*number) : std::get<Tensor>(std::move(leaf)));
}

// The result of the function, and then the changes that it makes.
const std::vector<AbstractValue>& OutcomeOf(const Variant& variant) {
  return variant.result.As<abstract::Tuple>()->elements;
}

}  // namespace

bool Shortcut::Suits(const Variant& variant, const Snapshot& snapshot) {
  const ir::Signature& signature = variant.compiled.signature();
  if (!variant.pattern.IsExact() || !signature.symbols.empty() || !signature.written.empty() ||
      !variant.result.Is<abstract::Tuple>() || OutcomeOf(variant).size() != 1 ||
      !IsPlainResult(OutcomeOf(variant).front())) {
    return false;
  }
  // The nodes of the arguments lie between those of their tuple and of the keywords.
  const int first = snapshot.arguments() + 1;
  const auto arguments = snapshot.nodes().subspan(first, snapshot.keywords() - first);
  return arguments.size() == snapshot.PartsOf(snapshot.arguments()).size() &&
         std::ranges::all_of(arguments, IsPlainArgument) &&
         snapshot.PartsOf(snapshot.keywords()).empty() &&
         std::ranges::all_of(snapshot.nodes().subspan(snapshot.keywords()), IsSteady) &&
         std::ranges::all_of(variant.inputs, [&](int node) { return node < snapshot.keywords(); });
}

Shortcut::Shortcut(std::shared_ptr<const Variant> variant, const Snapshot& snapshot)
    : variant_(std::move(variant)),
      classes_(ClassesIn(snapshot)),
      callee_(snapshot.nodes()[snapshot.callee()].object.ptr()) {
  for (const Snapshot::Node& node : snapshot.nodes().subspan(snapshot.callee())) {
    PyObject* object = Hold(node.object);
    if (node.kind == Kind::kCell) Watch(reinterpret_cast<PyCellObject*>(object)->ob_ref);
    if (node.kind != Kind::kFunction) continue;
    const auto* function = reinterpret_cast<PyFunctionObject*>(object);
    Watch(function->func_code);
    Watch(function->func_defaults);
    Watch(function->func_kwdefaults);
  }
  for (const Root& root : variant_->footprint->roots) {
    Hold(findings_.emplace_back(Finding::At(root)).value);
  }
  const std::vector<int>& inputs = variant_->inputs;
  for (const int index : snapshot.PartsOf(snapshot.arguments())) {
    const Snapshot::Node& node = snapshot.nodes()[index];
    Argument& argument = arguments_.emplace_back(node.kind, Py_TYPE(node.object.ptr()));
    if (const std::optional<ArrayFacts> facts = FactsOf(node.object)) {
      argument.dtype = facts->dtype;
      argument.sizes.assign(facts->sizes.begin(), facts->sizes.end());
    } else if (node.kind == Kind::kLiteral || node.first_quantity >= 0) {
      argument.constant = Hold(node.object);
    }
    const auto input = std::ranges::find(inputs, index);
    if (input != inputs.end()) argument.leaf = input - inputs.begin();
  }
}

PyObject* Shortcut::Hold(nb::handle object) {
  if (object.is_valid()) held_.append(object);
  return object.ptr();
}

Shortcut::Finding Shortcut::Finding::At(const Root& root) {
  if (root.kind == Root::Kind::kEntry)
    return {PyDict_GetItemWithError(root.holder.ptr(), root.name.ptr())};
  return {.length = root.kind == Root::Kind::kLength ? PyDict_GET_SIZE(root.holder.ptr()) : 0};
}

bool Shortcut::Argument::Accepts(nb::handle object) const {
  if (Py_TYPE(object.ptr()) != type) return false;
  if (constant != nullptr) return PyObject_RichCompareBool(object.ptr(), constant, Py_EQ) == 1;
  if (kind != Kind::kArray) return true;
  const std::optional<ArrayFacts> facts = FactsOf(object);
  return IsPlainArray(facts) && facts->dtype == dtype && std::ranges::equal(facts->sizes, sizes);
}

bool Shortcut::Accepts(nb::handle callee, nb::handle arguments, Leaves& leaves) const {
  const std::span<PyObject*> given(PySequence_Fast_ITEMS(arguments.ptr()),
                                   PyTuple_GET_SIZE(arguments.ptr()));
  const auto holds = [](const Field& field) { return *field.address == field.value; };
  if (callee.ptr() != callee_ || given.size() != arguments_.size() ||
      !std::ranges::all_of(fields_, holds) ||
      !std::ranges::equal(variant_->footprint->roots, findings_, {}, &Finding::At)) {
    return false;
  }
  leaves.resize(variant_->inputs.size());
  for (size_t i = 0; i < given.size(); ++i) {
    const Argument& argument = arguments_[i];
    const bool is_array = argument.kind == Kind::kArray;
    if (!argument.Accepts(given[i])) return false;
    if (is_array && std::ranges::count(given.first(i), given[i]) > 0) return false;
    if (!argument.leaf) continue;
    if (is_array) {
      leaves[*argument.leaf] = TensorOf(given[i]);
    } else {
      const std::optional<Number> number = PythonNumberIn(given[i]);
      leaves[*argument.leaf] = number ? *number : NumberIn(given[i]).value();
    }
  }
  return true;
}

nb::object Shortcut::Run(const Leaves& leaves) const {
  absl::StatusOr<std::vector<Leaf>> results;
  CallUnlocked(
      [&](const CallOptions& options) {
        results = variant_->compiled.executable().Run(leaves, options);
      },
      variant_->may_be_brief);
  if (!results.ok()) RaiseAtRunTime(results.status(), classes_);
  if (!binding::Separate(*results, leaves, /*from_each_other=*/true).ok()) throw std::bad_alloc();
  Leaf* next = results->data();
  return ToResult(OutcomeOf(*variant_).front(), next);
}

int Shortcut::Traverse(visitproc visit, void* arg) const {
  Py_VISIT(held_.ptr());
  Py_VISIT(classes_.ptr());
  return 0;
}

}  // namespace gnomon::python
