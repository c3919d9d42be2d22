// What the interpreter knows of one Python value: a structure that is fixed at compile time, whose
// leaves are constants or values of the typed graph. Anything mutable lives in the heap (state.h),
// and a term only refers to it.

#ifndef GNOMON_INFER_TERM_H_
#define GNOMON_INFER_TERM_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "gnomon/abstract/condition.h"
#include "gnomon/abstract/dim.h"
#include "gnomon/core/dtype.h"
#include "gnomon/core/number.h"
#include "gnomon/ir/axis_map.h"
#include "gnomon/ir/graph.h"

namespace gnomon::infer {

using ir::ValueId;

class Module;
class Term;
struct Class;
struct Intrinsic;
struct Routine;
struct Schema;

using ObjectId = uint32_t;
using Terms = std::vector<Term>;

enum class Singleton : uint8_t {
  kNone,
  kEllipsis,
  kNotImplemented,
  kUnbound,  // In a variable or attribute that has no value.
  kUnknown,  // After an error, or something unsupported. It absorbs every operation.
};

// A value with no parts, wholly known.
using Atom = std::variant<Singleton, std::string, DType, Class*, Module*, const Intrinsic*>;

// A Python `int`.
struct Int {
  Dim value;
};

// A NumPy scalar, or a Python `bool`, `float` or `complex`.
struct Scalar {
  DType dtype = kF64;
  bool weak = false;
  std::optional<Number> constant;
  ValueId value = ir::kNoValue;  // Unless it is a constant.
  // What a branch on this boolean learns.
  std::vector<Condition> if_true;
  std::vector<Condition> if_false;
};

// A NumPy array: a buffer in the heap, and the way from its elements to the array's.
struct Array {
  // Reshape to `shape`, then look through `window`. The first stage has the buffer's own shape.
  struct Stage {
    Shape shape;
    ir::AxisMap window;
  };
  enum class Access : uint8_t { kOwner, kView, kReadOnly };
  // What it sees of each element: a part of a complex one, or the value without its derivative.
  enum class Part : uint8_t { kWhole, kReal, kImag, kDetached };

  ObjectId buffer = 0;
  std::vector<Stage> stages;
  Access access = Access::kOwner;
  Part part = Part::kWhole;

  static Array Whole(ObjectId buffer, const Shape& shape);
  const Shape& shape() const { return stages.back().window.sizes; }
  int rank() const { return static_cast<int>(shape().size()); }
};

// Any other mutable object.
struct Ref {
  ObjectId id = 0;
};

// An immutable value made of others.
struct Compound {
  enum class Form : uint8_t {
    kTuple,    // `type` is set for a named tuple.
    kRecord,   // An immutable instance of `type`, such as a member of an enum.
    kSlice,    // (start, stop, step).
    kRange,    // (start, stop, step).
    kClosure,  // (default..., captured cell...) for `routine`.
    kMethod,   // (function, self).
    kFormat,   // (text in the notation of `str.format`, field...): a string known at run time.
  };

  Form form = Form::kTuple;
  Terms parts;
  Class* type = nullptr;
  const Routine* routine = nullptr;

  bool HasSameHead(const Compound& other) const;
};

// One of several terms, chosen at run time. The leaves of the others are undefined.
struct Choice {
  Dim tag;        // The position of the member.
  Terms members;  // None is a choice. One that is null has been ruled out.
};

// An instance of a class that may contain itself, as a record of the typed graph (schema.h).
struct Boxed {
  std::shared_ptr<const Schema> schema;
  ValueId record = ir::kNoValue;
};

// A null term is the result of what does not return: the path has ended.
class Term {
 public:
  Term() = default;
  // NOLINTBEGIN(google-explicit-constructor): each kind is a term.
  Term(Atom atom);
  Term(Singleton singleton);
  Term(Int integer);
  Term(Scalar scalar);
  Term(Array array);
  Term(Ref ref);
  Term(Compound compound);
  Term(Choice choice);
  Term(Boxed boxed);
  // NOLINTEND(google-explicit-constructor)

  explicit operator bool() const { return node_ != nullptr; }

  // Null if the term is of another kind. `T` may also be one of the kinds of atom.
  template <typename T>
  const T* As() const;
  const Compound* As(Compound::Form form) const;
  template <typename T>
  bool Is() const {
    return As<T>() != nullptr;
  }
  bool Is(Singleton singleton) const;
  bool is_none() const { return Is(Singleton::kNone); }
  bool is_unknown() const { return Is(Singleton::kUnknown); }

  // The count of its parts, as if none were shared, and how deep they nest. An object is one part.
  int64_t weight() const;
  int height() const;

  // The same term, not merely an equal one.
  bool IsSameAs(const Term& other) const { return node_ == other.node_; }

 private:
  friend Term Bool(bool value);

  struct Node;
  // The commonest terms share nodes that are never freed, and so need no count of references.
  explicit Term(const Node& lasting) : node_(std::shared_ptr<void>(), &lasting) {}

  std::shared_ptr<const Node> node_;
};

struct Term::Node {
  std::variant<Atom, Int, Scalar, Array, Ref, Compound, Choice, Boxed> kind;
  int32_t weight = 1;
  int32_t height = 0;
};

inline int64_t Term::weight() const { return node_ == nullptr ? 0 : node_->weight; }
inline int Term::height() const { return node_ == nullptr ? 0 : node_->height; }

template <typename T>
const T* Term::As() const {
  if (node_ == nullptr) return nullptr;
  if constexpr (std::is_class_v<T> && !std::is_same_v<T, std::string>) {
    return std::get_if<T>(&node_->kind);
  } else {
    return std::get_if<T>(As<Atom>());
  }
}

inline Term None() { return Singleton::kNone; }
inline Term Unknown() { return Singleton::kUnknown; }
inline Term Unbound() { return Singleton::kUnbound; }
inline Term Text(std::string text) { return Atom(std::move(text)); }
inline Term Tuple(Terms parts) { return Compound{.parts = std::move(parts)}; }
Term Bool(bool value);
// A Python number, whose dtype is bool, i64, f64 or c128.
Term PythonNumber(Number number);
Term TupleOfSizes(const Shape& shape);

// The value of a Python `bool` that is a constant.
std::optional<bool> ConstantBool(const Term& term);
// The value of an integer or boolean of any type that is a constant.
std::optional<int64_t> ConstantInt(const Term& term);

// Whether the term means the same in every function: it has no run-time part and no mutable one.
bool IsStatic(const Term& term);
// Whether it is unknown, or is a compound with such a part at any depth.
bool HoldsUnknown(const Term& term);
// Python's `==` on two static terms.
bool StaticEquals(const Term& a, const Term& b);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_TERM_H_
