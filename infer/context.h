#ifndef GNOMON_INFER_CONTEXT_H_
#define GNOMON_INFER_CONTEXT_H_

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gnomon/infer/session.h"
#include "gnomon/infer/state.h"
#include "gnomon/infer/term.h"
#include "gnomon/infer/world.h"
#include "gnomon/ir/builder.h"

// Binds a term, or returns from the caller if the path has ended.
#define GNOMON_LET(name, ...)    \
  const Term name = __VA_ARGS__; \
  if (!name) return {            \
    }

namespace gnomon::infer {

struct Outcome;

// Names a way to leave a statement: by its end, or to one particular loop or call.
using Exit = int;
inline constexpr Exit kFallThrough = 0;

// A place that `break`, `continue` or `return` can jump to.
struct Target {
  Exit exit = kFallThrough;
  size_t frame_count = 0;         // The frames that are left there.
  const SlotSet* live = nullptr;  // Of the jumping frame. Null if none is.
};

// What stays the same while one body runs. Its variables are in `State::frames`.
struct Frame {
  const Routine* routine = nullptr;
  const graph::Body* body = nullptr;
  size_t index = 0;
  // The frames before this one are suspended inside an expression, whose temporaries nobody lists.
  // So the objects that are older than `pinned` keep their ids, and are never collected.
  size_t first_active = 0;
  ObjectId pinned = 0;

  Target on_return;
  Target on_break;
  Target on_continue;
  std::function<Outcome(const Term&)> on_yield;
  // While one top-level statement runs alone: the cells of the globals that it binds.
  const std::map<std::string, ObjectId>* own_globals = nullptr;

  const graph::Node& operator[](graph::NodeId id) const { return (*body)[id]; }
  bool in_library() const { return routine->module->in_library(); }
};

// The user's operation that is being interpreted, even while the library carries it out.
struct Site {
  Span span;
  const graph::Body* body = nullptr;
  const graph::Node* node = nullptr;  // Null outside any statement.
  std::vector<std::pair<Span, Term>> operands;
};

// The size that a name stands for in the annotations of one function.
struct NamedSize {
  Dim value;
  Span binder;  // The annotation that gave it, unless a parameter's did.
};
using NamedSizes = std::map<std::string, NamedSize, std::less<>>;

struct SymbolInfo {
  enum class Kind : uint8_t {
    kInteger,   // Any 64-bit value.
    kCount,     // A size or a counter, far from overflow.
    kDeclared,  // A size that the caller named. It is unrelated to the others.
  };

  Kind kind = Kind::kInteger;
  std::string name;
  std::string origin;  // Such as "axis 1 of the argument `x`".
};

// Gives a variable another value until the end of the scope.
template <typename T>
class Scoped {
 public:
  Scoped(T& variable, std::type_identity_t<T> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

// The interpretation of one function of the typed graph. The interpreter emits as it goes: `state`
// describes the end of `region`.
struct Context {
  Context(Session& session, ir::Function& function) : session(session), function(function) {}

  ir::Builder builder() const { return {function, region, site.span}; }
  const Object& operator[](ObjectId id) const { return state.heap[id]; }
  Term& Slot(uint32_t index) { return state.frames[frame->index][index]; }
  // The object that the term refers to, if it is of this kind.
  const Object* ObjectOf(const Term& term, Object::Kind kind) const;

  ObjectId Allocate(Object object);
  // Stores a new version of an object.
  void Mutate(ObjectId id, Object object);
  // Called before a write. If the object may be another one too, that has to be tracked.
  void ResolveDoubts(const Doubts& doubts);

  // An i64 of the typed graph as a dimension, known to be a size.
  Dim NewCount(ValueId value);
  SymbolInfo::Kind SymbolKind(const Symbol& symbol) const;

  Session& session;
  ir::Function& function;
  ir::RegionId region = ir::Function::kBody;
  State state;
  Frame* frame = nullptr;
  Site site;

  Instance* instance = nullptr;
  const Context* caller = nullptr;

  ObjectId next_object = 0;
  size_t survivors = 0;  // Of the last collection of garbage.
  Exit last_exit = kFallThrough;
  std::set<ObjectId> written;
  absl::flat_hash_map<ValueId, SymbolInfo> symbols;
  // The boxes that were unpacked in this region or around it, and their fields.
  std::map<ValueId, Columns> unpacked;

  // Of the innermost loop: how deep it is, and the first object that one iteration makes.
  int loop_depth = 0;
  ObjectId first_loop_object = 0;
  // The forms of numbers that the variables of an inner loop took when it was last analysed.
  std::map<const graph::Node*, std::map<uint32_t, Term>> loop_hints;
  // Set when only a constant would have served, so that a loop around may try unrolling.
  bool needs_constant = false;

  // The rest serves `InferOptions::checks` and `observes`.
  Log log;
  // The lowest id among the objects changed since the innermost observed expression began.
  static constexpr int64_t kNothing = INT64_MAX;
  static constexpr int64_t kEverything = -1;
  int64_t oldest_changed = kNothing;
  // The symbols of the questions that were left to run time. If one belongs to a loop, a rehearsal
  // (rehearsal.h) might answer the question.
  std::set<ValueId> in_question;
  void LeaveOpen(const Dim& question);
  // The last arrays that were observed. A function uses few types, many times each.
  std::vector<std::pair<abstract::Array, AbstractValue>> described;
  bool is_rehearsing = false;
  int unknown_branches = 0;  // How often both sides of an unknown condition were taken.
  NamedSizes named_sizes;
  bool has_other_dtypes = false;  // Than the annotations of the parameters say.
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_CONTEXT_H_
