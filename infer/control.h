// Branches, and the paths that leave a statement early.
//
// The typed graph has no jumps. A statement that can end in several ways yields a tag that tells
// which, and each way keeps a state of its own, whose leaves are undefined on the others.

#ifndef GNOMON_INFER_CONTROL_H_
#define GNOMON_INFER_CONTROL_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gnomon/infer/context.h"
#include "gnomon/infer/join.h"

namespace gnomon::infer {

// How a statement ends. With no arm, it never does.
struct Outcome {
  struct Arm {
    Exit exit = kFallThrough;
    int64_t code = 0;  // The value of the tag.
    State state;
  };

  Dim tag;  // Meaningless unless there are several arms.
  std::vector<Arm> arms;

  Arm* Find(Exit exit);
  bool Only(Exit exit) const { return arms.size() == 1 && arms.front().exit == exit; }
  // The arm as one side of a join.
  Joiner::Side SideOf(Exit exit);
};

// Runs from the context's state, which it consumes.
using Continuation = absl::FunctionRef<Outcome()>;

// Ends the current path. A jump first drops what is dead at its target.
Outcome Leave(Context& c, Exit exit);
inline Outcome FallThrough(Context& c) { return Leave(c, kFallThrough); }
Outcome Jump(Context& c, const Target& target);
// Makes null the variables of the current frame that are not live.
void Prune(Context& c, const SlotSet* live);
// Between statements: drops the objects that nothing reaches, as every join does. It waits until
// the heap has doubled, so that a long block with many live objects takes linear time.
void CollectGarbage(Context& c);
// Makes the outcome's only arm the current state. False if it has none.
bool Enter(Context& c, Outcome outcome);

// Goes on from one arm of an outcome. The others stay as they are.
Outcome Resume(Context& c, Outcome outcome, Exit exit, Continuation rest);

// An `if` of the typed graph under construction.
class Fork {
 public:
  // The condition is a boolean that is not a constant, or is unknown.
  Fork(Context& c, const Term& condition, const Parting& parting);

  // Side 0 is where the condition holds.
  void Run(int side, Continuation branch);
  // If only one side falls through, and does nothing else, runs `rest` there and returns true.
  bool Extend(Continuation rest);
  Outcome Merge() &&;

 private:
  void RunInRegion(int side, Continuation branch);

  Context& c_;
  bool is_unknown_;
  Scalar condition_;
  Parting parting_;
  State before_;
  std::array<ir::RegionId, 2> regions_;
  std::array<Outcome, 2> outcomes_;
};

// The statement `if condition: then() else: otherwise()`, on a Python `bool`.
Outcome Branch(Context& c, const Term& condition, Continuation then, Continuation otherwise);
// The expression `then() if condition else otherwise()`.
Term Select(Context& c, const Term& condition, absl::FunctionRef<Term()> then,
            absl::FunctionRef<Term()> otherwise);

// Whether an operation cannot look at the term as it is, and has to dispatch on it.
bool IsIndirect(const Context& c, const Term& term);
// Applies an operation to each form that the term may have. The operation gets no choice, box or
// unknown object. One that fails for some forms only fails at run time.
Term Dispatch(Context& c, const Term& term, absl::FunctionRef<Term(const Term&)> operation);
Outcome DispatchStatement(Context& c, const Term& term,
                          absl::FunctionRef<Outcome(const Term&)> operation);
// The same for several terms. If one is unknown, so is the result.
Term DispatchAll(Context& c, const Terms& terms, absl::FunctionRef<Term(const Terms&)> operation);

// The term without the members that the facts rule out.
Term Narrow(const Context& c, const Term& term);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_CONTROL_H_
