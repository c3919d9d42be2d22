#include "gnomon/python/snapshot.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "gnomon/abstract/value.h"
#include "gnomon/python/interpreter.h"

namespace gnomon::python {
namespace {

using Role = Quantity::Role;

constexpr size_t kUnindexedCount = 16;
// As CPython's own limit on recursion.
constexpr int kMaxDepth = 1000;
// A list of numbers beyond this length crosses as one array.
constexpr Py_ssize_t kMaxShortList = 32;
// In the key, where no kind stands.
constexpr intptr_t kAbsent = -1;
constexpr intptr_t kSeenBefore = -2;

// What python/gnomon/_recipes.py has to say. It is never freed, since the interpreter ends first.
struct Recipes {
  static const Recipes& Get() {
    // Importing may let another thread in, which the guard of a static would deadlock with.
    static const Recipes* recipes = nullptr;
    if (recipes == nullptr) recipes = new Recipes();
    return *recipes;
  }

  nb::object strategies = FromPackage("_recipes", "STRATEGIES");
  nb::object for_long_list = FromPackage("_recipes", "for_long_list");
  nb::object transpose = nb::str("numpy:transpose");
  nb::object read_only = nb::str("numpy._layout:read_only");
  nb::object empty = nb::tuple();
};

template <typename Words>
void AppendBytes(std::string_view bytes, Words& words) {
  const size_t start = words.size() + 1;
  words.push_back(std::ssize(bytes));
  words.resize(start + (bytes.size() + sizeof(intptr_t) - 1) / sizeof(intptr_t));
  std::memcpy(words.data() + start, bytes.data(), bytes.size());
}

Py_ssize_t LengthOfDict(PyObject* dict) { return dict == nullptr ? 0 : PyDict_GET_SIZE(dict); }

}  // namespace

Snapshot::Snapshot(nb::handle callee, nb::handle arguments, nb::handle keywords,
                   nb::handle window_of)
    : window_of_(window_of) {
  // An object that the callee holds too is an argument first.
  call_[1] = Walk(arguments, Mode::kArgument);
  call_[2] = NewNode(Kind::kTuple, keywords, 2 * LengthOfDict(keywords.ptr()));
  WalkEntries(call_[2], 0, keywords, Mode::kArgument);
  call_[0] = Walk(callee, Mode::kCaptured);
  without_roots_ = {nodes_.size(), parts_.size(), key_.size(), quantities_.size(), shared_.size()};
}

std::optional<int> Snapshot::Add(const Root& root) {
  if (root.kind == Root::Kind::kItself) return Walk(root.holder, Mode::kCaptured);
  if (root.kind == Root::Kind::kLength) {
    key_.push_back(PyDict_GET_SIZE(root.holder.ptr()));
  } else if (PyObject* value = PyDict_GetItemWithError(root.holder.ptr(), root.name.ptr())) {
    return Walk(nb::borrow(value), Mode::kCaptured);
  } else {
    key_.push_back(kAbsent);
  }
  return std::nullopt;
}

void Snapshot::DropRoots() {
  for (size_t i = std::max(without_roots_.shared, kUnindexedCount); i < shared_.size(); ++i) {
    index_.erase(nodes_[shared_[i]].object.ptr());
  }
  nodes_.erase(nodes_.begin() + without_roots_.nodes, nodes_.end());
  parts_.resize(without_roots_.parts);
  key_.resize(without_roots_.key);
  quantities_.resize(without_roots_.quantities);
  shared_.resize(without_roots_.shared);
}

nb::list Snapshot::Anchors() const {
  nb::list anchors;
  for (const auto& [kind, object, first_part, part_count, first_quantity] : nodes_) {
    if (kind == Kind::kFunction) anchors.append(nb::handle(PyFunction_GET_CODE(object.ptr())));
    if (kind == Kind::kForeign) anchors.append(object.type());
    if (kind == Kind::kClass || kind == Kind::kNamespace || kind == Kind::kNamed) {
      anchors.append(object);
    }
  }
  return anchors;
}

int Snapshot::Walk(nb::handle object, Mode mode) {
  if (++depth_ > kMaxDepth) {
    PyErr_SetString(PyExc_RecursionError, "the objects of a compiled call are nested too deeply");
    throw nb::python_error();
  }
  const int node = WalkByType(object, mode);
  --depth_;
  return node;
}

int Snapshot::WalkByType(nb::handle object, Mode mode) {
  PyObject* const raw = object.ptr();
  if (raw == Py_None || raw == Py_Ellipsis || PyBool_Check(raw) || PyUnicode_CheckExact(raw)) {
    return WalkLiteral(Kind::kLiteral, object);
  }
  if (const std::optional<Number> number = PythonNumberIn(object)) {
    return WalkNumber(object, *number, mode);
  }
  if (PyModule_Check(raw)) return WalkNamespace(PyModule_GetDict(raw));
  if (PyTuple_CheckExact(raw)) {
    const int node = NewNode(Kind::kTuple, object, PyTuple_GET_SIZE(raw));
    WalkItems(node, 0, PySequence_Fast_ITEMS(raw), mode);
    return node;
  }
  if (const std::optional<int> seen = FindShared(object)) return *seen;
  if (const std::optional<ArrayFacts> facts = FactsOf(object)) return WalkArray(object, *facts);
  if (PyFunction_Check(raw)) return WalkFunction(object);
  if (PyCell_Check(raw)) {
    const nb::object value = nb::borrow(PyCell_GET(raw));
    const int node = NewShared(Kind::kCell, object, value.is_valid() ? 1 : 0);
    if (value.is_valid()) SetPart(node, 0, Walk(value, mode));
    return node;
  }
  if (PyList_CheckExact(raw)) {
    if (PyList_GET_SIZE(raw) > kMaxShortList) {
      const nb::object recipe = Recipes::Get().for_long_list(object);
      if (!recipe.is_none()) return WalkRecipe(object, recipe, mode);
    }
    // A recipe may let another thread change the list.
    const nb::object items = Own(PyList_AsTuple(raw));
    const int node = NewShared(Kind::kList, object, PyTuple_GET_SIZE(items.ptr()));
    WalkItems(node, 0, PySequence_Fast_ITEMS(items.ptr()), mode);
    return node;
  }
  if (PyDict_CheckExact(raw)) {
    const int node = NewShared(Kind::kDict, object, 2 * PyDict_GET_SIZE(raw));
    WalkEntries(node, 0, object, mode);
    return node;
  }
  if (const std::optional<Number> number = NumberIn(object)) {
    return WalkNumber(object, *number, mode);
  }
  return WalkOther(object, mode);
}

int Snapshot::WalkLiteral(Kind kind, nb::handle object) {
  const int node = NewNode(kind, object);
  if (PyUnicode_CheckExact(object.ptr())) {
    AppendBytes(TextOf(object), key_);
  } else {
    AddAddress(object.ptr());
  }
  return node;
}

int Snapshot::WalkNumber(nb::handle object, Number number, Mode mode) {
  const bool is_literal = mode == Mode::kKey && PythonNumberIn(object);
  const int node = NewNode(is_literal ? Kind::kLiteral : Kind::kNumber, object);
  AddAddress(Py_TYPE(object.ptr()));
  if (is_literal) {
    AppendBytes(number.bytes(), key_);
  } else if (!IsInexact(number.dtype())) {
    nodes_[node].first_quantity = static_cast<int>(quantities_.size());
    quantities_.push_back(
        {mode == Mode::kArgument ? Role::kArgument : Role::kCapturedInt, number.AsInt()});
  } else if (mode == Mode::kCaptured && PyFloat_CheckExact(object.ptr())) {
    nodes_[node].first_quantity = static_cast<int>(quantities_.size());
    quantities_.push_back({Role::kCapturedFloat, std::bit_cast<int64_t>(number.Get<double>())});
  }
  return node;
}

// The elements are an input in C order, and the library makes the rest of the array from that.
int Snapshot::WalkArray(nb::handle array, const ArrayFacts& facts) {
  if (window_of_.is_valid()) {
    const nb::object recipe = window_of_(array);
    if (!recipe.is_none()) return WalkRecipe(array, recipe, Mode::kCaptured);
  }
  const int outermost = static_cast<int>(nodes_.size());
  int wrapper = -1;
  const auto wrap = [&](nb::handle path) {
    const int node = NewNode(Kind::kRecipe, array, 2);
    if (wrapper >= 0) SetPart(wrapper, 1, node);
    SetPart(wrapper = node, 0, WalkLiteral(Kind::kPath, path));
  };
  if (!facts.is_writable) wrap(Recipes::Get().read_only);
  if (facts.order == ArrayFacts::Order::kFortran) wrap(Recipes::Get().transpose);
  const int elements = WalkElements(array, facts);
  if (wrapper >= 0) SetPart(wrapper, 1, elements);
  Share(outermost);
  return outermost;
}

int Snapshot::WalkElements(nb::handle array, const ArrayFacts& facts) {
  const int node = NewNode(Kind::kArray, array);
  key_.push_back(std::ssize(facts.sizes) << 16 | static_cast<int>(facts.order) << 8 | facts.dtype);
  nodes_[node].first_quantity = static_cast<int>(quantities_.size());
  for (const int64_t size : facts.sizes) quantities_.push_back({Role::kSize, size});
  return node;
}

// A function that is made anew, as a closure is, has the key of its last incarnation.
int Snapshot::WalkFunction(nb::handle function) {
  const auto or_empty = [](PyObject* tuple) {
    return tuple == nullptr ? Recipes::Get().empty : nb::borrow(tuple);
  };
  const nb::object defaults = or_empty(PyFunction_GET_DEFAULTS(function.ptr()));
  const nb::object cells = or_empty(PyFunction_GET_CLOSURE(function.ptr()));
  PyObject* named = PyFunction_GET_KW_DEFAULTS(function.ptr());
  const nb::object named_defaults =
      named == nullptr ? Recipes::Get().empty : nb::tuple(Own(PyDict_Values(named)));
  const nb::handle groups[] = {defaults, named_defaults, cells};

  Py_ssize_t count = 1;
  for (const nb::handle group : groups) count += PyTuple_GET_SIZE(group.ptr());
  const int node = NewShared(Kind::kFunction, function, count);
  AddAddress(PyFunction_GET_CODE(function.ptr()));
  SetPart(node, 0, WalkNamespace(PyFunction_GET_GLOBALS(function.ptr())));
  for (Py_ssize_t position = 1; const nb::handle group : groups) {
    for (const nb::handle part : nb::borrow<nb::tuple>(group)) {
      SetPart(node, position++, Walk(part, Mode::kCaptured));
    }
  }
  return node;
}

int Snapshot::WalkNamespace(nb::handle dict) {
  if (const std::optional<int> seen = FindShared(dict)) return *seen;
  const int node = NewShared(Kind::kNamespace, dict);
  AddAddress(dict.ptr());
  return node;
}

int Snapshot::WalkOther(nb::handle object, Mode mode) {
  const auto by_address = [&](Kind kind, nb::handle address) {
    const int node = NewShared(kind, object);
    AddAddress(address.ptr());
    return node;
  };
  if (PyType_Check(object.ptr())) return by_address(Kind::kClass, object);
  if (PyCFunction_Check(object.ptr())) {
    PyObject* self = PyCFunction_GET_SELF(object.ptr());
    if (self == nullptr || PyModule_Check(self)) return by_address(Kind::kNamed, object);
  }
  if (nb::isinstance<AbstractValue>(object)) return NewNode(Kind::kTyped, object);

  const nb::object strategy = Recipes::Get().strategies[object.type()];
  if (PyTuple_Check(strategy.ptr())) return WalkInstance(object, strategy, mode);
  const nb::object recipe = PyCallable_Check(strategy.ptr()) ? strategy(object) : strategy;
  if (recipe.is_none()) return by_address(Kind::kForeign, object.type());
  if (recipe.ptr() == Py_True) return by_address(Kind::kNamed, object);
  if (PyDict_Check(recipe.ptr())) return WalkFields(object, recipe, mode);
  return WalkRecipe(object, recipe, mode);
}

int Snapshot::WalkInstance(nb::handle instance, nb::handle slots, Mode mode) {
  const bool has_dict = Py_TYPE(instance.ptr())->tp_dictoffset != 0;
  nb::object fields = has_dict ? Own(PyObject_GenericGetDict(instance.ptr(), nullptr)) : nb::dict();
  if (PyTuple_GET_SIZE(slots.ptr()) > 0) fields = Own(PyDict_Copy(fields.ptr()));
  for (const nb::handle name : slots) {
    const nb::object value = nb::steal(PyObject_GenericGetAttr(instance.ptr(), name.ptr()));
    if (value.is_valid()) fields[name] = value;
    PyErr_Clear();
  }
  return WalkFields(instance, fields, mode);
}

int Snapshot::WalkFields(nb::handle instance, nb::handle fields, Mode mode) {
  const int node = NewShared(Kind::kInstance, instance, 1 + 2 * PyDict_GET_SIZE(fields.ptr()));
  WalkEntries(node, 1, fields, mode);
  SetPart(node, 0, Walk(instance.type(), mode));
  return node;
}

int Snapshot::WalkRecipe(nb::handle object, nb::handle recipe, Mode mode) {
  const auto parts = nb::cast<nb::tuple>(recipe);
  const int node = NewNode(Kind::kRecipe, object, std::ssize(parts));
  if (mode != Mode::kKey) Share(node);
  SetPart(node, 0, WalkLiteral(Kind::kPath, parts[0]));
  WalkItems(node, 1, PySequence_Fast_ITEMS(parts.ptr()), mode);
  return node;
}

void Snapshot::WalkItems(int node, int first, PyObject* const* items, Mode mode) {
  for (int i = first; i < nodes_[node].part_count; ++i) SetPart(node, i, Walk(items[i], mode));
}

void Snapshot::WalkEntries(int node, int first, nb::handle dict, Mode mode) {
  Py_ssize_t cursor = 0;
  for (int i = first; i < nodes_[node].part_count; i += 2) {
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    if (!PyDict_Next(dict.ptr(), &cursor, &key, &value)) {
      throw std::runtime_error("a dict changed size during a call of a compiled function");
    }
    const nb::object held[] = {nb::borrow(key), nb::borrow(value)};
    SetPart(node, i, Walk(key, Mode::kKey));
    SetPart(node, i + 1, Walk(value, mode));
  }
}

int Snapshot::NewNode(Kind kind, nb::handle object, Py_ssize_t part_count) {
  key_.push_back(part_count << 8 | static_cast<int>(kind));
  nodes_.push_back(
      {kind, nb::borrow(object), static_cast<int>(parts_.size()), static_cast<int>(part_count)});
  parts_.resize(parts_.size() + part_count);
  return static_cast<int>(nodes_.size()) - 1;
}

int Snapshot::NewShared(Kind kind, nb::handle object, Py_ssize_t part_count) {
  const int node = NewNode(kind, object, part_count);
  Share(node);
  return node;
}

void Snapshot::Share(int node) {
  if (shared_.size() >= kUnindexedCount) index_[nodes_[node].object.ptr()] = node;
  shared_.push_back(node);
}

std::optional<int> Snapshot::FindShared(nb::handle object) {
  const auto unindexed = std::span(shared_).first(std::min(shared_.size(), kUnindexedCount));
  const auto found = std::ranges::find(unindexed, object.ptr(),
                                       [&](int node) { return nodes_[node].object.ptr(); });
  std::optional<int> seen;
  if (found != unindexed.end()) {
    seen = *found;
  } else if (const auto entry = index_.find(object.ptr()); entry != index_.end()) {
    seen = entry->second;
  }
  if (seen) key_.push_back(kSeenBefore - *seen);
  return seen;
}

void Snapshot::SetPart(int node, Py_ssize_t position, int part) {
  parts_[nodes_[node].first_part + position] = part;
}

}  // namespace gnomon::python
