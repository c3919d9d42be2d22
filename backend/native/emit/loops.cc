// The `loop` of the typed graph.

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "gnomon/backend/native/emit/nodes.h"
#include "gnomon/backend/native/plan/in_place.h"
#include "gnomon/backend/native/plan/loop_work.h"
#include "gnomon/backend/native/plan/tasks.h"

namespace gnomon::native {
namespace {

using ir::Node;
using jit::Value;
using jit::Values;

// Lets the caller stop a loop. One with only scalar work cannot afford to count in memory.
void EmitPoll(Frame& frame, const LoopWork& work, Value counter) {
  constexpr int64_t kScalarIterations = 1 << 16;
  if (work.is_scalar && work.walks_an_array) return;
  jit::Builder& code = frame.code();
  Value remaining = nullptr;
  if (work.is_scalar) {
    remaining = code.Binary(LLVMAnd, counter, code.Int(kScalarIterations - 1));
  } else {
    remaining = code.Subtract(code.Load(code.module().Int(64), frame.call()), code.Int(1));
    code.Store(remaining, frame.call());
  }
  const auto poll = [&] {
    CallService(code, GNOMON_SERVICE(Poll).Rare(), frame.call());
    return Values();
  };
  code.If(code.IsZero(remaining), poll, [] { return Values(); });
}

}  // namespace

// After the counter and the carries, the state has the address of the elements of each array that
// is updated in place. If the body keeps the array, LLVM then sees that neither of them changes.
void EmitLoop(Frame& frame, const Node& node) {
  jit::Builder& code = frame.code();
  absl::flat_hash_set<ir::ValueId> borrowed;
  ForEachRead(frame.plan(), node.regions[0], [&](ir::ValueId object) { borrowed.insert(object); });
  Values state = {code.Int(0)};
  for (const ir::ValueId initial : std::span(node.operands).subspan(1)) {
    const bool is_borrowed = borrowed.contains(frame.plan().Resolve(initial));
    state.push_back(is_borrowed ? frame.Share(initial) : frame.Take(initial));
  }
  const std::vector<bool> in_place = CarriesUpdatedInPlace(frame.plan(), node);
  const auto add_addresses = [&](Values values) {
    for (size_t i = 0; i < in_place.size(); ++i) {
      if (!in_place[i]) continue;
      values[i] = frame.Unshared(node, values[i]);
      values.push_back(frame.ElementsOfUnshared(values[i]));
    }
    return values;
  };
  const auto take_addresses = [&](Values values) {
    for (size_t i = 0, next = in_place.size(); i < in_place.size(); ++i) {
      if (in_place[i]) frame.NoteUnshared(values[i], values[next++]);
    }
    values.resize(in_place.size());
    return values;
  };

  const LoopWork work = WorkOf(frame.function(), node.regions[0]);
  frame.unit().has_scalar_sweeps |= MayVectorize(frame.function(), node, work);
  frame.unit().sweeps_integers |= work.is_scalar && work.stores_integers;
  Value limit = frame.Get(node.operands[0]);
  const auto iterate = [&](const Values& carried, Value& again) {
    Values next = add_addresses(EmitRegion(frame, node.regions[0], take_addresses(carried)));
    Value proceed = std::exchange(next[0], code.Add(carried[0], code.Int(1)));
    EmitPoll(frame, work, next[0]);
    again = code.Binary(LLVMAnd, code.Compare(LLVMIntSLT, next[0], limit), proceed);
    return next;
  };
  state = add_addresses(std::move(state));
  Value enter = code.Compare(LLVMIntSLT, state[0], limit);
  const Values results = take_addresses(code.Loop(enter, state, iterate));
  for (size_t i = 0; i < results.size(); ++i) frame.Define(node.results[i], results[i]);
}

}  // namespace gnomon::native
