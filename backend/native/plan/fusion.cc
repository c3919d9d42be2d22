#include "gnomon/backend/native/plan/fusion.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "gnomon/backend/native/plan/lowering.h"

namespace gnomon::native {
namespace {

using ir::Node;
using ir::Op;
using ir::ValueId;

// The dearest expression that is computed twice rather than stored. It excludes the math library,
// whose vector and scalar functions round differently: all readers of a value see the same bits.
constexpr int kMaxRecomputedCost = 6;
// The same for a table that outgrows the caches but is made from small arrays, such as all the
// distances between two sets of points. Computing it again is quicker than fetching it.
constexpr int kMaxRecomputedTableCost = 128;
constexpr int64_t kMinTableSize = 1 << 20;
// Bounds the size of a kernel, and the recursion that builds it.
constexpr int kMaxDepth = 48;
// How much of a stored expression is searched for reads of the array that it is stored into.
constexpr int kOverlapBudget = 128;
constexpr int kNever = std::numeric_limits<int>::max();

// Everything that will compute the elements of a value if it is lazy, in summary.
struct Readers {
  int until = -1;     // The last position at which one does; negative if there is none.
  uint64_t path = 0;  // Tells apart kernels, and chains of views within one.
  bool several = false;
  bool repeated = false;  // In a loop or under a broadcast.
  bool strided = false;   // One needs an address and strides.

  static Readers At(int position, uint64_t operand = 0) {
    return Readers{.until = position, .path = static_cast<uint64_t>(position)}.Through(operand);
  }
  Readers Through(uint64_t step) const {
    Readers next = *this;
    next.path = (path + 1) * 0x9e3779b97f4a7c15 + step;
    return next;
  }
  // When each element is read `times` times.
  Readers Times(const Dim& times) const {
    Readers next = *this;
    next.several |= times != 1;
    next.repeated |= times.AsConstant().value_or(kNever) > kTinyAxis;
    return next;
  }
  void Add(const Readers& other) {
    several |= other.several || (until >= 0 && path != other.path);
    repeated |= other.repeated;
    strided |= other.strided;
    until = std::max(until, other.until);
    path = other.path;
  }
};

// How often a window is likely to hold each element that it holds at all.
Dim RepeatsOf(const ir::AxisMap& window) {
  Dim repeats = 1;
  for (int axis = 0; axis < std::ssize(window.sizes); ++axis) {
    const auto advances = [&](const ir::AxisMap::Index& index) {
      return index.axis == axis &&
             (index.step.AsConstant().value_or(0) != 0 || IsOpenBroadcast(index.step));
    };
    if (std::ranges::none_of(window.indices, advances)) repeats = repeats * window.sizes[axis];
  }
  return repeats;
}

// To store a large table costs more than to compute a small one again, so the guess is high.
double LikelySizeOf(const Shape& shape) {
  constexpr int64_t kVariableSize = 4096;
  double size = 1;
  for (const Dim& extent : shape) size *= extent.AsConstant().value_or(kVariableSize);
  return size;
}

// The lowest and the highest index of a window along an axis of its base, if the step tells.
std::optional<std::pair<Dim, Dim>> RangeOf(const ir::AxisMap& window, size_t axis) {
  const auto& [start, follows, step] = window.indices[axis];
  if (follows == ir::AxisMap::kFixed) return std::pair(start, start);
  if (!step.is_constant()) return std::nullopt;
  const Dim last = start + step * (window.sizes[follows] - 1);
  return step.offset() < 0 ? std::pair(last, start) : std::pair(start, last);
}

// Whether the form of two windows on one array shows that they have no element in common.
bool AreDisjoint(const ir::AxisMap& a, const ir::AxisMap& b) {
  const auto is_below = [](const Dim& x, const Dim& y) {
    return (x - y).AsConstant().value_or(0) < 0;
  };
  for (size_t axis = 0; axis < a.indices.size(); ++axis) {
    const auto first = RangeOf(a, axis);
    const auto second = RangeOf(b, axis);
    if (!first || !second) continue;
    if (is_below(first->second, second->first) || is_below(second->second, first->first)) {
      return true;
    }
  }
  return false;
}

bool IsView(const Node& node) { return node.op == Op::kView || node.op == Op::kReshape; }

}  // namespace

// Numbers the nodes in program order, and then decides from last to first, so that the readers of a
// value are known when its turn comes.
class FusionPlan::Planner {
 public:
  explicit Planner(FusionPlan& plan)
      : plan_(plan), function_(plan.function_), values_(function_.value_count()) {}

  void Run() {
    Enumerate(ir::Function::kBody, /*loop=*/-1);
    function_.Walk(ir::Function::kBody, [&](const Node& node) { Estimate(node); });
    for (now_ = static_cast<int>(events_.size()) - 1; now_ >= 0; --now_) {
      const Event& event = events_[now_];
      if (event.node != nullptr) {
        Visit(*event.node);
      } else {
        for (const ValueId yield : event.region->yields) Consume(yield);
      }
    }
  }

 private:
  // A node, or else the end of a region.
  struct Event {
    const Node* node = nullptr;
    const ir::Region* region = nullptr;
    int loop = -1;  // The position of the innermost loop around it.
    int end = 0;    // The last position inside it.
  };

  struct ValueState {
    int position = -1;
    int uses = 0;
    int depth = 0;
    int cost = 1;              // Of getting one element.
    bool is_table = false;     // It needs only broadcasts, and no math library.
    int consumed_at = kNever;  // The next position at which it may be overwritten, or handed on.
    Readers readers;
  };

  ValueState& operator[](ValueId value) { return values_[Index(value)]; }
  Form& FormOf(ValueId value) { return plan_.forms_[Index(value)]; }

  void Enumerate(ir::RegionId id, int loop) {
    const ir::Region& region = function_[id];
    for (const ValueId parameter : region.parameters) FormOf(parameter) = PlainForm(parameter);
    for (const ir::NodeId node_id : region.nodes) {
      const Node& node = function_[node_id];
      const int position = static_cast<int>(events_.size());
      events_.push_back({.node = &node, .loop = loop});
      for (const ValueId operand : node.operands) ++(*this)[plan_.Resolve(operand)].uses;
      for (const ir::RegionId inner : node.regions) {
        Enumerate(inner, node.op == Op::kLoop ? position : loop);
      }
      events_[position].end = static_cast<int>(events_.size()) - 1;
      for (const ValueId result : node.results) {
        (*this)[result].position = position;
        FormOf(result) = InitialForm(node, result);
      }
    }
    events_.push_back({.region = &region, .loop = loop});
  }

  Form PlainForm(ValueId value) const {
    return function_.TypeOf(value).is_scalar() ? Form::kScalar : Form::kObject;
  }

  Form InitialForm(const Node& node, ValueId result) const {
    if (PlainForm(result) == Form::kScalar) return Form::kScalar;
    if (node.op == Op::kCast || node.op == Op::kCopy) return Form::kAlias;
    const bool fuses = node.op == Op::kElementwise || node.op == Op::kConvert ||
                       node.op == Op::kIota || IsView(node) || TermsOf(function_, node);
    return fuses ? Form::kLazy : Form::kObject;
  }

  int OwnCost(const Node& node) const {
    if (IsView(node)) return 0;
    if (node.op != Op::kElementwise) return 1;
    if (const std::optional<int> factors = FactorsOf(function_, node)) return *factors - 1;
    return CostOf(node.get<ir::Formula>(), function_.TypeOf(node.operands.back()).dtype());
  }

  static bool IsDear(const ValueState& state) {
    return state.cost > (state.is_table ? kMaxRecomputedTableCost : kMaxRecomputedCost);
  }

  // An operand that is too dear to recompute, and has other readers, will be stored.
  void Estimate(const Node& node) {
    if (node.results.size() != 1 || FormOf(node.result()) != Form::kLazy) return;
    ValueState& state = (*this)[node.result()];
    state.cost = OwnCost(node);
    state.is_table = state.cost < CostOf(ir::Formula::kExp, kF64) &&
                     LikelySizeOf(function_.TypeOf(node.result()).shape()) >= kMinTableSize;
    const bool broadcasts =
        node.op == Op::kView &&
        RepeatsOf(node.get<ir::AxisMap>()).AsConstant().value_or(kNever) > kTinyAxis;
    for (const ValueId operand : node.operands) {
      if (FormOf(operand) == Form::kScalar) continue;
      const ValueState& input = (*this)[plan_.Resolve(operand)];
      state.is_table &= broadcasts || input.is_table;
      state.cost += IsDear(input) && input.uses > 1 ? 1 : input.cost;
      state.depth = std::max(state.depth, input.depth + 1);
    }
    if (node.op == Op::kView && RepeatsOf(node.get<ir::AxisMap>()) != 1) state.cost = 0;
    state.cost = std::min(state.cost * TermsOf(function_, node).value_or(1), 1000);
    if (state.depth > kMaxDepth && !IsView(node)) {
      FormOf(node.result()) = Form::kObject;
      state.is_table = false;
      state.depth = 0;
      state.cost = 1;
    }
  }

  void Visit(const Node& node) {
    switch (node.op) {
      case Op::kCast:
      case Op::kCopy:
        if (node.op == Op::kCopy ? !IsContiguousView(node.operands[0])
                                 : !function_.TypeOf(node.result()).is_array()) {
          Demand(node.operands[0]);
        }
        return;
      case Op::kIota:
      case Op::kElementwise:
      case Op::kConvert:
      case Op::kReduce:
      case Op::kView:
      case Op::kReshape:
        return VisitExpression(node);
      case Op::kMatMul:
        return VisitMatMul(node);
      case Op::kRoutine:
        return VisitRoutine(node);
      case Op::kConcat:
        for (size_t i = 0; i < node.operands.size(); ++i)
          Read(node.operands[i], Readers::At(now_, i));
        return;
      case Op::kWrite:
      case Op::kAddAt:
        return VisitUpdate(node);
      case Op::kCheck:
      case Op::kPrint:
        for (const ValueId operand : node.operands) Demand(operand);
        return;
      default:
        for (const ValueId operand : node.operands) Consume(operand);
    }
  }

  // A copy of one would be no quicker to read. It is made anyway if the original is overwritten.
  bool IsContiguousView(ValueId value) const {
    const Node* view = function_.DefinitionOf(value, Op::kView);
    if (view == nullptr || function_.TypeOf(value).rank() != 1) return false;
    const std::vector<ir::AxisMap::Index>& indices = view->get<ir::AxisMap>().indices;
    return indices.size() == 1 && indices.back().step == 1;
  }

  void VisitExpression(const Node& node) {
    const ValueId result = node.result();
    if (FormOf(result) == Form::kLazy && ShouldStore(node)) FormOf(result) = Form::kObject;
    Readers readers = FormOf(result) == Form::kLazy ? (*this)[result].readers : Readers::At(now_);
    if (const std::optional<ir::AxisMap> window = WindowOf(function_, node)) {
      readers = readers.Times(RepeatsOf(*window));
    } else if (node.op == Op::kReshape) {
      Demand(node.operands[0]);
    }
    if (node.op == Op::kReshape && FormOf(result) == Form::kObject) Consume(node.operands[0]);
    if (IsView(node) || node.op == Op::kReduce) readers = readers.Through(now_);
    for (const ValueId operand : node.operands) Read(operand, readers);
  }

  bool ShouldStore(const Node& node) {
    const ValueState& state = (*this)[node.result()];
    const Readers& readers = state.readers;
    if (node.op == Op::kIota) return readers.strided;
    if (!IsView(node)) {
      const bool dear = readers.several && IsDear(state);
      return readers.strided || readers.repeated || dear || IsReadTooLate(node.result());
    }
    const Form operand = FormOf(plan_.Resolve(node.operands[0]));
    if (operand == Form::kScalar) return readers.strided;
    // What a broadcast repeats is smaller to store than the broadcast.
    const bool repeats = node.op == Op::kView && RepeatsOf(node.get<ir::AxisMap>()) != 1;
    return !(repeats && operand == Form::kLazy) && IsReadTooLate(node.result());
  }

  void VisitMatMul(const Node& node) {
    const Shape& shape = function_.TypeOf(node.result()).shape();
    for (const int side : {0, 1}) {
      Readers readers = Readers::At(now_, side).Times(shape.end()[-1 - side]);
      readers.strided = UsesBlas(function_, node);
      Read(node.operands[side], readers);
    }
  }

  void VisitRoutine(const Node& node) {
    for (size_t i = 0; i < node.operands.size(); ++i) {
      Readers readers = Readers::At(now_, i);
      readers.strided = true;
      Read(node.operands[i], readers);
    }
  }

  void VisitUpdate(const Node& node) {
    const ValueId base = node.operands[0];
    const ValueId stored = node.operands[1];
    Consume(base);
    int budget = kOverlapBudget;
    const auto& window = node.get<ir::AxisMap>();
    if (!ReadsBesideWindow(stored, ir::AxisMap::Identity(window.sizes), node, budget)) {
      plan_.reads_apart_[Index(node.result())] = true;
    } else if (!IsInterior(window, plan_.LayoutOf(base))) {  // That goes to a new array instead.
      Demand(stored);
    }
    Read(stored, Readers::At(now_));
  }

  // Whether, while an update stores one element, computing `value` at `at` may read another.
  bool ReadsBesideWindow(ValueId value, const ir::AxisMap& at, const Node& update, int& budget) {
    const ValueId base = plan_.Resolve(update.operands[0]);
    const auto& window = update.get<ir::AxisMap>();
    if (!Reaches(value, [&](ValueId source) { return source == base; })) return false;
    if (plan_.Resolve(value) == base) {
      if (AreDisjoint(at, window)) return false;
      return at != window || plan_.LayoutOf(value) != plan_.LayoutOf(update.operands[0]) ||
             (update.op == Op::kAddAt && !window.IsInjective());
    }
    if (--budget < 0) return true;
    const Node& node = plan_.DefinitionOf(plan_.Resolve(value));
    if (const std::optional<ir::AxisMap> inner = WindowOf(function_, node)) {
      return ReadsBesideWindow(node.operands[0], inner->Then(at), update, budget);
    }
    if (node.op == Op::kReshape || node.op == Op::kReduce) return true;
    return std::ranges::any_of(node.operands, [&](ValueId operand) {
      return ReadsBesideWindow(operand, at, update, budget);
    });
  }

  bool IsReadTooLate(ValueId value) {
    const int until = (*this)[value].readers.until;
    return next_consumption_ < until &&
           Reaches(value, [&](ValueId source) { return (*this)[source].consumed_at < until; });
  }

  // Whether an object that the value may read satisfies the predicate.
  bool Reaches(ValueId value, absl::FunctionRef<bool(ValueId)> predicate) {
    std::vector<ValueId> pending = {value};
    absl::flat_hash_set<ValueId> seen;
    while (!pending.empty()) {
      const ValueId next = plan_.Resolve(pending.back());
      pending.pop_back();
      if (FormOf(next) == Form::kObject && predicate(next)) return true;
      if (FormOf(next) != Form::kLazy || !seen.insert(next).second) continue;
      const std::vector<ValueId>& operands = plan_.DefinitionOf(next).operands;
      pending.insert(pending.end(), operands.begin(), operands.end());
    }
    return false;
  }

  void Read(ValueId value, Readers readers) {
    value = plan_.Resolve(value);
    if (FormOf(value) != Form::kLazy || readers.until < 0) return;
    ValueState& state = (*this)[value];
    for (int loop = events_[now_].loop; loop > state.position; loop = events_[loop].loop) {
      readers.repeated = true;
      readers.until = std::max(readers.until, events_[loop].end);
    }
    state.readers.Add(readers);
  }

  void Demand(ValueId value) {
    value = plan_.Resolve(value);
    if (FormOf(value) == Form::kLazy) FormOf(value) = Form::kObject;
  }

  void Consume(ValueId value) {
    if (FormOf(value) == Form::kScalar) return;
    Demand(value);
    next_consumption_ = (*this)[plan_.Resolve(value)].consumed_at = now_;
  }

  FusionPlan& plan_;
  const ir::Function& function_;
  std::vector<Event> events_;
  std::vector<ValueState> values_;
  int now_ = 0;
  int next_consumption_ = kNever;
};

FusionPlan::FusionPlan(const ir::Function& function)
    : function_(function),
      forms_(function.value_count()),
      reads_apart_(function.value_count()),
      sources_(function.value_count()) {
  Planner(*this).Run();
  FindSources();
}

bool FusionPlan::IsDeferred(const Node& node) const {
  return node.results.size() == 1 &&
         (FormOf(node.result()) == Form::kLazy || FormOf(node.result()) == Form::kAlias);
}

ValueId FusionPlan::Resolve(ValueId value) const {
  while (FormOf(value) == Form::kAlias) value = DefinitionOf(value).operands[0];
  return value;
}

const Shape& FusionPlan::LayoutOf(ValueId value) const {
  const Shape* layout = &function_.TypeOf(value).shape();
  while (FormOf(value) == Form::kAlias) {
    value = DefinitionOf(value).operands[0];
    if (function_.TypeOf(value).is_array()) layout = &function_.TypeOf(value).shape();
  }
  return *layout;
}

void FusionPlan::FindSources() {
  for (uint32_t i = 0; i < forms_.size(); ++i) {
    if (forms_[i] == Form::kObject) sources_[i] = {ValueId{i}};
  }
  function_.Walk(ir::Function::kBody, [&](const Node& node) {
    if (node.results.size() != 1 || FormOf(node.result()) != Form::kLazy) return;
    std::vector<ValueId>& sources = sources_[Index(node.result())];
    for (const ValueId operand : node.operands) {
      for (const ValueId source : SourcesOf(operand)) {
        if (std::ranges::count(sources, source) == 0) sources.push_back(source);
      }
    }
  });
}

}  // namespace gnomon::native
