// Questions about the untyped graph that several parts of the interpreter ask.

#ifndef GNOMON_INFER_SYNTAX_H_
#define GNOMON_INFER_SYNTAX_H_

#include <cstddef>

#include "gnomon/core/graph.h"

namespace gnomon::infer {

inline bool IsGlobal(const graph::Node& node) {
  return node.op == graph::Op::kVariable && node.variable.scope == graph::Variable::Scope::kGlobal;
}

// Whether this child of such a node is assigned or deleted.
inline bool IsTarget(graph::Op op, size_t child) {
  using graph::Op;
  if (op == Op::kAugment || op == Op::kDelete || op == Op::kNamed) return child == 0;
  if (op == Op::kFor || op == Op::kWith) return child == 1;
  return op == Op::kOpaque || (op == Op::kAssign && child > 0);
}

// `*args` or `**kwargs`.
inline bool IsVariadic(const graph::Parameter& parameter) {
  return parameter.kind == graph::Parameter::Kind::kStar ||
         parameter.kind == graph::Parameter::Kind::kDoubleStar;
}

inline bool IsAnnotated(const graph::Function& function) {
  for (const graph::Parameter& parameter : function.header().parameters) {
    if (parameter.annotation.source != nullptr) return true;
  }
  return function.header().result_annotation.source != nullptr;
}

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_SYNTAX_H_
