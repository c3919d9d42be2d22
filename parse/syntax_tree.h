// The syntax tree of one module. Spans are those of CPython's `ast`.

#ifndef GNOMON_PARSE_SYNTAX_TREE_H_
#define GNOMON_PARSE_SYNTAX_TREE_H_

#include <cstdint>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/graph.h"
#include "gnomon/core/source.h"

namespace gnomon::parse {

using SyntaxId = uint32_t;
inline constexpr SyntaxId kOmitted = UINT32_MAX;  // In place of an optional child, marked `?`.

// Private names are already mangled. A kind without a comment is laid out as its graph::Op is.
enum class Syntax : uint8_t {
  // Expressions.
  kName,     // `text`, being read.
  kBinding,  // `text`, being bound or deleted.
  kNone,
  kTrue,
  kFalse,
  kEllipsis,
  kNumber,       // `text` is its spelling.
  kString,       // `text` is its value.
  kUnsupported,  // `text` is a noun phrase.
  kFormat,
  kAttribute,
  kSubscript,
  kSlice,
  kTuple,
  kList,
  kSet,  // (element...).
  kDict,
  kCall,
  kUnary,
  kBinary,
  kComparisons,  // (operand, kComparison...): two or more.
  kAnd,
  kOr,
  kConditional,
  kNamed,      // (kBinding, value).
  kLambda,     // (kParameters, value).
  kYield,      // (value?).
  kYieldFrom,  // (value).
  kAwait,      // (value).
  kImport,
  kGenerator,          // (element, kForClause, kForClause or kIfClause...).
  kListComprehension,  // The same.
  kSetComprehension,   // The same.
  kDictComprehension,  // The same, with a kPair as the element.

  // Parts.
  kStarred,
  kDoubleStarred,
  kKeyword,
  kPair,
  kField,
  kComparison,    // (right operand), `operation`. Its span takes in the left operand.
  kForClause,     // (iterable, target), `is_async`.
  kIfClause,      // (condition).
  kParameters,    // (kParameter...).
  kParameter,     // (annotation?, default?), `text`, `parameter_kind`.
  kDecorators,    // (expression...).
  kArguments,     // Of a class, ordered as those of a kCall.
  kHandler,       // (type?, kBinding?, kBlock).
  kGroupHandler,  // The same, for `except*`.
  kCase,          // (pattern, guard?, kBlock).

  // Statements.
  kBlock,
  kEvaluate,
  kAssign,
  kAssignImport,  // (kImport or a kAttribute of one, kBinding): one name of an import.
  kImportAll,
  kAugment,
  kAnnotate,  // (target, annotation, value?).
  kDelete,    // (target...).
  kIf,
  kWhile,
  kFor,  // Also `is_async`.
  kBreak,
  kContinue,
  kReturn,
  kRaise,  // (exception?, cause?).
  kAssert,
  kWith,      // Also `is_async`.
  kTry,       // (kBlock, handler..., kBlock for `else`, kBlock for `finally`).
  kGlobal,    // (kName...).
  kNonlocal,  // (kName...).
  kFunction,  // (kDecorators, kParameters, annotation?, kBlock, kBinding), `text`, `is_async`.
  kClass,     // (kDecorators, kArguments, kBlock, kBinding), `text`.
  kMatch,     // (subject, kCase...).

  // Patterns.
  kValuePattern,     // (expression).
  kCapturePattern,   // (pattern?, kBinding?): `p as x`, `x`, or with neither `_`.
  kOrPattern,        // (pattern...).
  kSequencePattern,  // (pattern or kRestPattern...).
  kMappingPattern,   // (kPair of a key and a pattern..., perhaps a kRestPattern).
  kClassPattern,     // (class, pattern..., kKeyword with a pattern...).
  kRestPattern,      // (kBinding?).
};

inline bool IsComprehension(Syntax kind) {
  return kind >= Syntax::kGenerator && kind <= Syntax::kDictComprehension;
}

// What a node holds besides its children.
struct Details {
  std::string_view text;  // A part of the source, a constant, or the result of SyntaxTree::Keep.
  graph::Operator operation = graph::Operator::kAdd;
  graph::Parameter::Kind parameter_kind = graph::Parameter::Kind::kOrdinary;
  bool is_async = false;
};

struct SyntaxNode {
  Syntax kind;
  graph::Operator operation;
  graph::Parameter::Kind parameter_kind;
  bool is_async;
  uint32_t height;  // An estimate of the height of the graph that it lowers to.
  uint32_t begin;
  uint32_t end;
  uint32_t first_child;
  uint32_t child_count;
  uint32_t text;
};

class SyntaxTree {
 public:
  SyntaxTree(const Source* source, size_t token_count) : source_(source) {
    nodes_.reserve(token_count);
    children_.reserve(token_count);
    texts_.reserve(token_count / 2);
  }
  // A copy would refer to the texts that the original keeps.
  SyntaxTree(SyntaxTree&&) = default;
  SyntaxTree& operator=(SyntaxTree&&) = default;

  SyntaxId Add(Syntax kind, uint32_t begin, uint32_t end, std::span<const SyntaxId> children,
               const Details& details);
  // Gives a text that is not in the source the lifetime of the tree.
  std::string_view Keep(std::string text);

  SyntaxNode& operator[](SyntaxId id) { return nodes_[id]; }
  const SyntaxNode& operator[](SyntaxId id) const { return nodes_[id]; }
  // The kBlock of the module, which is added last.
  SyntaxId root() const { return nodes_.size() - 1; }

  Syntax KindOf(SyntaxId id) const { return nodes_[id].kind; }
  Span SpanOf(SyntaxId id) const { return {source_, nodes_[id].begin, nodes_[id].end}; }
  std::string_view TextOf(SyntaxId id) const { return texts_[nodes_[id].text]; }
  // Valid until the next Add.
  std::span<const SyntaxId> ChildrenOf(SyntaxId id) const {
    return {children_.data() + nodes_[id].first_child, nodes_[id].child_count};
  }
  SyntaxId Child(SyntaxId id, int index) const { return children_[nodes_[id].first_child + index]; }

 private:
  const Source* source_;
  std::vector<SyntaxNode> nodes_;
  std::vector<SyntaxId> children_;
  std::vector<std::string_view> texts_ = {""};
  std::forward_list<std::string> kept_;
};

}  // namespace gnomon::parse

#endif  // GNOMON_PARSE_SYNTAX_TREE_H_
