#include "gnomon/transform/optimize.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "gnomon/ir/call_graph.h"
#include "gnomon/transform/definedness.h"
#include "gnomon/transform/prune.h"
#include "gnomon/transform/restructure.h"
#include "gnomon/transform/scalarize.h"
#include "gnomon/transform/simplify.h"

namespace gnomon::ir::transform {
namespace {

// A round settles most nests of branches and loops at once; another is needed only where a change
// inside makes a condition constant. Straight-line code takes one.
constexpr int kMaxRounds = 6;
// A function of this many nodes is hardly larger than a call of it.
constexpr int kTinyFunction = 24;
// The nodes that inlining one function may add to the program. It bounds every function, so a call
// tree that doubles at each level stays linear.
constexpr int kInliningBudget = 800;

class Optimizer {
 public:
  Optimizer(Program& program, bool scalarizes)
      : program_(program),
        scalarizes_(scalarizes),
        calls_(program),
        parameters_are_defined_(scalarizes && ParametersAreDefined(program)),
        inlined_(program.functions.size()),
        has_effects_(program.functions.size()),
        is_root_(program.functions.size()) {
    is_root_[static_cast<size_t>(program.entry)] = true;
    for (const FunctionId id : calls_.CalleesFirst()) {
      program[id].Walk(Function::kBody, [&](const Node& node) {
        const auto* vjp = std::get_if<Vjp>(&node.attribute);
        if (vjp != nullptr) is_root_[static_cast<size_t>(vjp->callee)] = true;
      });
    }
  }

  void Run() {
    for (const std::vector<FunctionId>& component : calls_.components()) {
      FindEffects(component);
      for (const FunctionId id : component) Visit(id);
      FindEffects(component);
    }
    PruneInterfaces(program_, has_effects_);
  }

 private:
  void FindEffects(std::span<const FunctionId> component) {
    bool found = false;
    for (const FunctionId id : component) has_effects_[static_cast<size_t>(id)] = false;
    for (const FunctionId id : component) {
      program_[id].Walk(Function::kBody,
                        [&](const Node& node) { found |= HasEffect(node, has_effects_); });
    }
    for (const FunctionId id : component) has_effects_[static_cast<size_t>(id)] = found;
  }

  void Visit(FunctionId id) {
    const auto index = static_cast<size_t>(id);
    const int copies = calls_.CountCallSites(id) - 1;
    PruneBody(program_[id], has_effects_);
    // A function with one caller is improved there, so that a chain of calls is not quadratic.
    const bool stays = calls_.IsRecursive(id) || program_[id].is_checkpoint;
    if (copies > 0 || is_root_[index] || stays) Improve(id);
    int64_t size = 0;
    program_[id].Walk(Function::kBody, [&](const Node&) { ++size; });
    inlined_[index] = !stays && (size <= kTinyFunction || size * copies <= kInliningBudget);
  }

  void Improve(FunctionId id) {
    Settle(id);
    if (scalarizes_ && Scalarize(program_[id], parameters_are_defined_)) Settle(id);
  }

  void Settle(FunctionId id) {
    int round = 0;
    do {
      program_[id] = Simplify(program_, id, inlined_);
      PruneBody(program_[id], has_effects_);
    } while (++round < kMaxRounds && Restructure(program_[id]));
  }

  Program& program_;
  const bool scalarizes_;
  const CallGraph calls_;
  const bool parameters_are_defined_;
  std::vector<bool> inlined_;
  std::vector<bool> has_effects_;
  std::vector<bool> is_root_;  // Used otherwise than by calls.
};

void Renumber(Function& function, RegionId region, std::span<const FunctionId> numbers) {
  for (const NodeId id : function[region].nodes) {
    Node& node = function[id];
    FunctionId* callee = std::get_if<FunctionId>(&node.attribute);
    if (auto* vjp = std::get_if<Vjp>(&node.attribute)) callee = &vjp->callee;
    if (callee != nullptr) *callee = numbers[static_cast<size_t>(*callee)];
    for (const RegionId inner : node.regions) Renumber(function, inner, numbers);
  }
}

void DropUnreachable(Program& program) {
  std::vector<FunctionId> numbers(program.functions.size());
  std::deque<Function> reached;
  for (const FunctionId id : program.ReachableFunctions()) {
    numbers[static_cast<size_t>(id)] = FunctionId(reached.size());
    reached.push_back(std::move(program[id]));
  }
  for (Function& function : reached) Renumber(function, Function::kBody, numbers);
  program.functions = std::move(reached);
  program.entry = numbers[static_cast<size_t>(program.entry)];
}

Program Optimized(Program program, bool scalarizes) {
  Optimizer(program, scalarizes).Run();
  DropUnreachable(program);
  return program;
}

}  // namespace
}  // namespace gnomon::ir::transform

namespace gnomon {

ir::Program Optimize(ir::Program program) {
  return ir::transform::Optimized(std::move(program), /*scalarizes=*/true);
}

ir::Program OptimizeWholeArrays(ir::Program program) {
  return ir::transform::Optimized(std::move(program), /*scalarizes=*/false);
}

}  // namespace gnomon
