// The untyped graph: what a front end hands to inference.
//
// It is Python with the sugar taken out. Names are resolved to slots, control flow is structured,
// and comprehensions, decorators, chained comparisons, imports and `match` are spelled with the few
// operations below. The body of a function is built when it is first asked for.

#ifndef GNOMON_CORE_GRAPH_H_
#define GNOMON_CORE_GRAPH_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gnomon/core/number.h"
#include "gnomon/core/source.h"

namespace gnomon::graph {

using NodeId = uint32_t;
inline constexpr NodeId kAbsent = UINT32_MAX;  // In place of an optional child, marked `?` below.

// Children are evaluated from left to right unless the comment says otherwise.
enum class Op : uint8_t {
  // Expressions.
  kConstant,     // `literal`.
  kVariable,     // `variable`, spelled `name`.
  kBuiltin,      // The definition `name` of the library's builtins, whatever the user has rebound.
  kAttribute,    // (object), `name`.
  kSubscript,    // (object, index).
  kSlice,        // (start?, stop?, step?).
  kTuple,        // (element or kStarred...).
  kList,         // (element or kStarred...).
  kDict,         // (kPair or kDoubleStarred...).
  kCall,         // (callee, argument or kStarred..., kKeyword or kDoubleStarred...).
  kUnary,        // (operand), `operation`.
  kBinary,       // (left, right), `operation`.
  kAnd,          // (left, right).
  kOr,           // (left, right).
  kConditional,  // (condition, then, otherwise).
  kNamed,        // (kVariable, value): stores the value, which is also the result.
  kFormat,       // (string constant or kField...): an f-string.
  kFunction,     // (default...), `function`: a closure. One default per parameter that has one.
  kClass,        // (base...), `function`: runs it as a class body, whose locals become attributes.
  kImport,       // The module `name`. Leading dots make it relative.
  kUnsupported,  // Valid Python that has no lowering. `name` is a noun phrase: "a set display".

  // Parts of the above.
  kStarred,        // (value). In a target, the part that takes the rest.
  kDoubleStarred,  // (value).
  kKeyword,        // (value), `name`.
  kPair,           // (key, value).
  kField,          // (value, kFormat? with the specification), `name`: "", "r", "s" or "a".

  // Statements. A target is a kVariable, kAttribute, kSubscript, or a kTuple of targets.
  kBlock,      // (statement...).
  kEvaluate,   // (expression).
  kAssign,     // (value, target...).
  kAugment,    // (target, value), `operation`.
  kDeclare,    // (target, annotation): follows the kAssign of `x: T = v`; alone for `x: T`.
  kDelete,     // (target).
  kIf,         // (condition, kBlock, kBlock).
  kWhile,      // (condition, kBlock, kBlock for `else`).
  kFor,        // (iterable, target, kBlock, kBlock for `else`).
  kBreak,      //
  kContinue,   //
  kReturn,     // (value?).
  kYield,      // (value). Only a statement: its result cannot be used.
  kRaise,      // (exception?).
  kAssert,     // (condition, message?).
  kWith,       // (manager, target?, kBlock).
  kTry,        // (kBlock, kBlock for `else`, kBlock for `finally`, kBlock per handler...).
  kImportAll,  // (kImport): `from module import *`.
  kOpaque,  // (kVariable it may bind...), `name` as in kUnsupported: a statement with no lowering.
};

// clang-format off
enum class Operator : uint8_t {
  kAdd, kSubtract, kMultiply, kDivide, kFloorDivide, kModulo, kPower, kMatMul,
  kShiftLeft, kShiftRight, kBitAnd, kBitOr, kBitXor,
  kEqual, kNotEqual, kLess, kLessEqual, kGreater, kGreaterEqual, kIs, kIsNot, kIn, kNotIn,
  kNegate, kPlus, kInvert, kNot,
};
// clang-format on

std::string_view SpellingOf(Operator operation);

struct Ellipsis {
  friend bool operator==(Ellipsis, Ellipsis) = default;
};
// None, `...`, a bool, int, float or complex, or a string.
using Literal = std::variant<std::monostate, Ellipsis, Number, std::string>;

struct Variable {
  enum class Scope : uint8_t {
    kLocal,   // Slot `index` of the running function.
    kCell,    // Slot `index` holds a cell, shared with closures, which holds the value.
    kGlobal,  // Found by name in the module, or else among the builtins.
  };
  Scope scope = Scope::kGlobal;
  uint32_t index = 0;
};

class Function;

struct Node {
  Op op = Op::kConstant;
  Span span;
  std::vector<NodeId> children;
  std::string name;
  Operator operation = Operator::kAdd;
  Variable variable;
  Literal literal;
  std::shared_ptr<const Function> function;
};

struct Parameter {
  enum class Kind : uint8_t { kPositionalOnly, kOrdinary, kStar, kKeywordOnly, kDoubleStar };
  std::string name;
  Kind kind = Kind::kOrdinary;
  bool has_default = false;
  Span span;
  Span annotation;  // Empty if there is none. Annotations of parameters are never evaluated.
};

struct Slot {
  std::string name;      // A temporary of the lowering has a name that starts with '%'.
  bool is_cell = false;  // On entry it gets a new cell, unless it is a capture.
};

// The slots are the parameters, then the captures, then the other locals.
struct Body {
  std::vector<Slot> slots;
  std::vector<Node> nodes;
  NodeId root = kAbsent;  // A kBlock.

  const Node& operator[](NodeId id) const { return nodes[id]; }
  NodeId Add(Node node);
};

// A `def`, a lambda, a generator expression, a class body or the top level of a module.
class Function {
 public:
  enum class Kind : uint8_t { kPlain, kGenerator, kComprehension, kClassBody, kModule };

  struct Header {
    std::string name;
    std::string qualifier;  // What `__qualname__` has before the name, such as "f.<locals>.".
    Span span;
    Kind kind = Kind::kPlain;  // A comprehension is a generator that the user did not name.
    std::vector<Parameter> parameters;
    Span result_annotation;
    std::vector<uint32_t> captures;  // Slots of the enclosing function, whose cells it shares.
    // The globals that it, or a function inside it, mentions; and those among them it may bind.
    std::vector<std::string> globals;
    std::vector<std::string> bound_globals;
  };

  Function(Header header, std::function<Body()> lower);

  const Header& header() const { return header_; }
  const std::string& name() const { return header_.name; }
  // Thread-safe.
  const Body& body() const;

 private:
  Header header_;
  mutable std::once_flag lowered_;
  mutable std::function<Body()> lower_;
  mutable Body body_;
};

struct Module {
  std::shared_ptr<const Source> source;
  // Its variables are global, but for the temporaries of the lowering.
  std::shared_ptr<const Function> top_level;
};

// Prints the top level and every function inside it, which forces their bodies.
std::string ToString(const Module& module);

}  // namespace gnomon::graph

#endif  // GNOMON_CORE_GRAPH_H_
