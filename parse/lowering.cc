#include "gnomon/parse/lowering.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/core/graph.h"
#include "gnomon/core/number.h"
#include "gnomon/core/source.h"
#include "gnomon/parse/scopes.h"
#include "gnomon/parse/syntax_tree.h"

namespace gnomon::parse {
namespace {

// A function lets go of its unit once it is lowered, but its spans still need the source.
struct SourcedFunction {
  SourcedFunction(std::shared_ptr<const Source> source, graph::Function::Header header,
                  std::function<graph::Body()> lower)
      : source(std::move(source)), function(std::move(header), std::move(lower)) {}

  std::shared_ptr<const Source> source;
  graph::Function function;
};

std::string_view NameOfScope(const SyntaxTree& tree, SyntaxId id) {
  switch (tree.KindOf(id)) {
    case Syntax::kBlock:
      return "<module>";
    case Syntax::kLambda:
      return "<lambda>";
    case Syntax::kGenerator:
      return "<genexpr>";
    case Syntax::kListComprehension:
      return "<listcomp>";
    case Syntax::kSetComprehension:
      return "<setcomp>";
    case Syntax::kDictComprehension:
      return "<dictcomp>";
    default:
      return tree.TextOf(id);
  }
}

Span OptionalSpan(const SyntaxTree& tree, SyntaxId id) {
  return id == kOmitted ? Span() : tree.SpanOf(id);
}

std::string QualifierOf(const SyntaxTree& tree, const Scope& scope) {
  const Scope* outer = scope.parent;
  if (outer == nullptr || outer->parent == nullptr) return "";
  const Symbol* symbol = outer->Find(NameOfScope(tree, scope.node));
  if (symbol != nullptr && symbol->declared_global) return "";
  const Syntax kind = tree.KindOf(outer->node);
  // CPython runs the other comprehensions within the function around them.
  if (IsComprehension(kind) && kind != Syntax::kGenerator) return QualifierOf(tree, *outer);
  return absl::StrCat(QualifierOf(tree, *outer), NameOfScope(tree, outer->node),
                      kind == Syntax::kFunction || kind == Syntax::kLambda ? ".<locals>." : ".");
}

graph::Function::Header HeaderOf(const SyntaxTree& tree, const Scope& scope) {
  const SyntaxId id = scope.node;
  graph::Function::Header header = {
      .name = std::string(NameOfScope(tree, id)),
      .qualifier = QualifierOf(tree, scope),
      .span = tree.SpanOf(id),
      .kind = scope.kind,
      .captures = scope.captures,
      .globals = {scope.globals.begin(), scope.globals.end()},
      .bound_globals = {scope.bound_globals.begin(), scope.bound_globals.end()}};
  const Syntax kind = tree.KindOf(id);
  if (IsComprehension(kind)) {
    header.parameters.push_back({.name = std::string(kIterableName),
                                 .span = tree.SpanOf(tree.Child(tree.Child(id, 1), 0))});
  }
  if (kind != Syntax::kFunction && kind != Syntax::kLambda) return header;
  if (kind == Syntax::kFunction) header.result_annotation = OptionalSpan(tree, tree.Child(id, 2));
  for (const SyntaxId parameter :
       tree.ChildrenOf(tree.Child(id, kind == Syntax::kLambda ? 0 : 1))) {
    header.parameters.push_back({.name = std::string(tree.TextOf(parameter)),
                                 .kind = tree[parameter].parameter_kind,
                                 .has_default = tree.Child(parameter, 1) != kOmitted,
                                 .span = tree.SpanOf(parameter),
                                 .annotation = OptionalSpan(tree, tree.Child(parameter, 0))});
  }
  return header;
}

}  // namespace

std::shared_ptr<const graph::Function> Lowering::FunctionOf(const std::shared_ptr<const Unit>& unit,
                                                            SyntaxId node) {
  const Scope* scope = unit->scopes.by_node.at(node);
  const auto owner =
      std::make_shared<SourcedFunction>(unit->source, HeaderOf(unit->tree, *scope),
                                        [unit, scope] { return Lowering(unit, *scope).Run(); });
  return {owner, &owner->function};
}

Lowering::Lowering(std::shared_ptr<const Unit> unit, const Scope& scope)
    : unit_(std::move(unit)), tree_(unit_->tree), scope_(scope) {}

graph::Body Lowering::Run() && {
  for (const Scope::Slot& slot : scope_.slots) {
    body_.slots.push_back({.name = std::string(slot.name), .is_cell = slot.is_cell});
  }
  const SyntaxId id = scope_.node;
  if (tree_.KindOf(id) == Syntax::kFunction) {
    constexpr int kBytesPerNode = 8;  // Of typical source.
    body_.nodes.reserve((tree_[id].end - tree_[id].begin) / kBytesPerNode);
  }
  switch (tree_.KindOf(id)) {
    case Syntax::kBlock:
      body_.root = TopLevel(id);
      break;
    case Syntax::kFunction:
      body_.root = Block(tree_.Child(id, 3));
      break;
    case Syntax::kClass:
      body_.root = Block(tree_.Child(id, 2));
      break;
    case Syntax::kLambda: {
      const SyntaxId value = tree_.Child(id, 1);
      body_.root = Add(Op::kBlock, value, {Add(Op::kReturn, value, {Expression(value)})});
      break;
    }
    default:
      body_.root = ComprehensionBody(id);
  }
  return std::move(body_);
}

graph::NodeId Lowering::Add(Op op, SyntaxId from, Nodes children, std::string_view name) {
  return body_.Add({.op = op,
                    .span = tree_.SpanOf(from),
                    .children = std::move(children),
                    .name = std::string(name)});
}

graph::NodeId Lowering::Operation(Op op, graph::Operator operation, SyntaxId from, Nodes operands) {
  const NodeId node = Add(op, from, std::move(operands));
  body_.nodes[node].operation = operation;
  return node;
}

graph::NodeId Lowering::Constant(SyntaxId from, graph::Literal literal) {
  const NodeId node = Add(Op::kConstant, from);
  body_.nodes[node].literal = std::move(literal);
  return node;
}

graph::NodeId Lowering::Integer(SyntaxId from, int64_t value) {
  return Constant(from, Number::Of(value));
}

graph::NodeId Lowering::Unsupported(SyntaxId from, std::string_view what) {
  return Add(Op::kUnsupported, from, {}, what);
}

graph::NodeId Lowering::CallBuiltin(std::string_view name, SyntaxId from, Nodes arguments) {
  arguments.insert(arguments.begin(), Add(Op::kBuiltin, from, {}, name));
  return Add(Op::kCall, from, std::move(arguments));
}

graph::NodeId Lowering::Variable(SyntaxId from, std::string_view name, graph::Variable variable) {
  const NodeId node = Add(Op::kVariable, from, {}, name);
  body_.nodes[node].variable = variable;
  return node;
}

Lowering::Temporary Lowering::NewTemporary() {
  body_.slots.push_back({.name = absl::StrCat("%", body_.slots.size() - scope_.slots.size())});
  return body_.slots.size() - 1;
}

graph::NodeId Lowering::Use(Temporary temporary, SyntaxId from) {
  return Variable(from, body_.slots[temporary].name,
                  {.scope = graph::Variable::Scope::kLocal, .index = temporary});
}

graph::NodeId Lowering::Closure(Op op, SyntaxId id, Nodes children) {
  const NodeId node = Add(op, id, std::move(children));
  body_.nodes[node].function = FunctionOf(unit_, id);
  return node;
}

graph::NodeId Lowering::Join(Op op, std::span<const NodeId> conditions, SyntaxId from) {
  NodeId rest = conditions.back();
  for (size_t i = conditions.size() - 1; i-- > 0;) rest = Add(op, from, {conditions[i], rest});
  return rest;
}

}  // namespace gnomon::parse
