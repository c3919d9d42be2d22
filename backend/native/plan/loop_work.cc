#include "gnomon/backend/native/plan/loop_work.h"

#include <algorithm>

namespace gnomon::native {

using ir::Node;
using ir::Op;

LoopWork WorkOf(const ir::Function& function, ir::RegionId body) {
  const auto is_array = [&](ir::ValueId value) {
    return function.TypeOf(value).is_array() && !function.TypeOf(value).is_scalar();
  };
  const auto is_access = [&](const Node& node) {
    const bool has_window = node.op == Op::kView || node.op == Op::kWrite || node.op == Op::kAddAt;
    return has_window && node.get<ir::AxisMap>().sizes.empty();
  };
  LoopWork work;
  function.Walk(body, [&](const Node& node) {
    const bool touches_arrays =
        std::ranges::any_of(node.operands, is_array) || std::ranges::any_of(node.results, is_array);
    const bool is_cheap = is_access(node) || node.op == Op::kIf || node.op == Op::kCast;
    work.is_scalar &= node.op != Op::kLoop && node.op != Op::kCall && (is_cheap || !touches_arrays);
    const bool stores = node.op == Op::kWrite || node.op == Op::kAddAt;
    work.stores |= stores;
    work.stores_integers |= stores && IsInteger(function.TypeOf(node.operands[0]).dtype());
  });
  const Dim counter = ir::SymbolFor(function[body].parameters.front());
  const auto follows_counter = [&](const ir::AxisMap::Index& index) {
    return (index.start - counter).is_constant() || (index.start + counter).is_constant();
  };
  for (const ir::NodeId id : function[body].nodes) {
    const Node& node = function[id];
    work.walks_an_array |=
        is_access(node) && std::ranges::any_of(node.get<ir::AxisMap>().indices, follows_counter);
  }
  return work;
}

bool MayVectorize(const ir::Function& function, const Node& loop, const LoopWork& work) {
  const ir::Region& body = function[loop.regions[0]];
  const auto hinders = [&](ir::NodeId id) {
    const Node& node = function[id];
    return node.op == Op::kCheck || node.op == Op::kListSet || node.op == Op::kListGet;
  };
  return work.is_scalar && work.walks_an_array && work.stores &&
         function.ConstantOf(body.yields.front()) != nullptr &&
         std::ranges::none_of(body.nodes, hinders);
}

bool HasScalarLoop(const ir::Function& function) {
  bool found = false;
  function.Walk(ir::Function::kBody, [&](const Node& node) {
    found = found || (node.op == Op::kLoop && WorkOf(function, node.regions[0]).is_scalar);
  });
  return found;
}

}  // namespace gnomon::native
