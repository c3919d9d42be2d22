// Recursive descent from tokens to a syntax tree, without backtracking.

#ifndef GNOMON_PARSE_PARSER_H_
#define GNOMON_PARSE_PARSER_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/graph.h"
#include "gnomon/core/limits.h"
#include "gnomon/core/source.h"
#include "gnomon/parse/lexer.h"
#include "gnomon/parse/literal.h"
#include "gnomon/parse/syntax_tree.h"
#include "gnomon/parse/token.h"

namespace gnomon::parse {

// The first error is kept and moves the parser to the last token, where every loop ends. Rules
// therefore need not check for failure: they go on returning nodes, which are thrown away.
class Parser {
 public:
  static std::variant<SyntaxTree, Diagnostic> Parse(Span text, const Limits& limits);

 private:
  using Ids = absl::InlinedVector<SyntaxId, 4>;
  using Rule = SyntaxId (Parser::*)();
  using enum TokenKind;

  enum class TargetUse : uint8_t { kAssign, kDelete };
  struct StringParts;

  Parser(Span text, const Limits& limits);

  // parser.cc: tokens, nodes and errors.
  const Token& Peek() const { return lexed_.tokens[next_]; }
  TokenKind KindAhead(size_t distance) const;
  uint32_t Here() const { return Peek().begin; }
  bool At(TokenKind kind) const { return Peek().kind == kind; }
  bool AtSoftKeyword(std::string_view word) const { return At(kName) && TextOf(Peek()) == word; }
  Token Advance();
  bool Accept(TokenKind kind);
  Token Expect(TokenKind kind);
  void ExpectClosing(TokenKind kind);
  // Whether an item of a bracketed list comes next, having taken the comma before it.
  bool AcceptCommaBefore(TokenKind closing) { return Accept(kComma) && !At(closing); }
  std::string_view TextOf(const Token& token) const;
  std::string_view Mangle(std::string_view name);

  // The node ends with the last token taken.
  SyntaxId Add(Syntax kind, uint32_t begin, absl::Span<const SyntaxId> children = {},
               const Details& details = {});
  SyntaxId AddBetween(Syntax kind, uint32_t begin, uint32_t end,
                      absl::Span<const SyntaxId> children = {}, const Details& details = {});
  // Runs a rule that can recur without opening a bracket or a block, which the lexer limits.
  SyntaxId Nested(Rule rule);

  SyntaxId Fail(uint32_t begin, uint32_t end, std::string_view message);
  SyntaxId Fail(const Token& token, std::string_view message);
  SyntaxId Fail(SyntaxId node, std::string_view message);
  SyntaxId FailExpected(std::string_view expected);
  SyntaxId FailTooDeep(uint32_t at);

  // parser_expressions.cc
  bool AtExpression() const;
  SyntaxId TupleOrSingle(Rule item);
  SyntaxId Expressions();
  SyntaxId ExpressionsOrYield();
  SyntaxId StarredOr(Rule item);
  SyntaxId StarredOrExpression();
  SyntaxId StarredOrNamed();
  SyntaxId NamedExpression();
  SyntaxId Expression();
  SyntaxId Lambda();
  SyntaxId Yield();
  SyntaxId Disjunction();
  SyntaxId Conjunction();
  SyntaxId ShortCircuit(TokenKind keyword, Syntax kind, Rule operand);
  SyntaxId Inversion();
  SyntaxId Comparison();
  std::optional<graph::Operator> AcceptComparisonOperator();
  SyntaxId Arithmetic();
  SyntaxId Binary(int weakest);
  SyntaxId Factor();

  // parser_primaries.cc
  SyntaxId Primary();
  SyntaxId Attribute(uint32_t begin, SyntaxId object);
  SyntaxId Atom();
  SyntaxId Name();
  SyntaxId Parenthesized();
  SyntaxId ListDisplay();
  SyntaxId BraceDisplay();
  SyntaxId DictItem();
  SyntaxId Display(Syntax kind, uint32_t begin, SyntaxId first, Rule item, TokenKind closing);
  bool AtComprehension() const { return At(kFor) || (At(kAsync) && KindAhead(1) == kFor); }
  SyntaxId Comprehension(Syntax kind, uint32_t begin, SyntaxId element, TokenKind closing);
  SyntaxId FailBareGenerator(SyntaxId element);
  SyntaxId Index();
  SyntaxId IndexItem();
  void Arguments(Ids& children);
  SyntaxId Argument();
  void CheckArguments(absl::Span<const SyntaxId> arguments);

  // parser_strings.cc
  SyntaxId Strings();
  void PlainString(StringPrefix prefix, StringParts& parts);
  void FormatString(StringPrefix prefix, StringParts& parts);
  void FormatContent(StringPrefix prefix, StringParts& parts);
  void Field(StringPrefix prefix, StringParts& parts);
  std::string_view Conversion();
  void AppendText(uint32_t begin, uint32_t end, StringPrefix prefix, StringParts& parts);
  void FlushText(StringParts& parts);
  SyntaxId Format(uint32_t begin, StringParts& parts);

  // parser_targets.cc
  SyntaxId LoopTarget();
  SyntaxId TargetItem();
  SyntaxId Binding() { return MakeTarget(Name()); }
  // Checks that an expression can be a target, and turns the names that it binds into kBinding.
  SyntaxId MakeTarget(SyntaxId id, TargetUse use = TargetUse::kAssign);
  SyntaxId MakeSingleTarget(SyntaxId id, std::string_view statement);

  // parser_statements.cc
  SyntaxId Module();
  void Statement(Ids& block);
  void SimpleStatements(Ids& block);
  void SimpleStatement(Ids& block);
  SyntaxId ExpressionStatement();
  SyntaxId Assignment(uint32_t begin, SyntaxId first);
  SyntaxId KeywordStatement();
  SyntaxId Declaration(Syntax kind);
  SyntaxId Deletion();
  void Import(Ids& block);
  void ImportFrom(Ids& block);
  SyntaxId ImportedAs(const Token& name);
  void CheckFutureImport(const Token& feature);
  std::string DottedName();

  // parser_blocks.cc
  Rule CompoundRule() const;
  SyntaxId Block();
  SyntaxId OptionalBlock(TokenKind keyword);
  SyntaxId Condition();
  SyntaxId If();
  SyntaxId While();
  SyntaxId For();
  SyntaxId With();
  bool AtParenthesizedItems() const;
  SyntaxId Try();
  SyntaxId Handler();

  // parser_definitions.cc
  SyntaxId Definition();
  SyntaxId Function(SyntaxId decorators);
  SyntaxId Class(SyntaxId decorators);
  SyntaxId TypeAlias();
  void SkipTypeParameters();
  SyntaxId Parameters(TokenKind closing);
  SyntaxId Parameter(graph::Parameter::Kind kind, bool may_annotate);
  void MakePositionalOnly(absl::Span<const SyntaxId> parameters);
  void CheckLastParameter(absl::Span<const SyntaxId> parameters, TokenKind closing);

  // parser_patterns.cc
  bool AtMatch() const;
  SyntaxId Match();
  SyntaxId Case();
  SyntaxId Pattern();
  SyntaxId PatternOrRest();
  SyntaxId ClosedPattern();
  SyntaxId Capture();
  SyntaxId CaptureOrWildcard();
  SyntaxId PatternValue();
  SyntaxId PatternNumber();
  SyntaxId BracketedPattern(TokenKind closing);
  SyntaxId MappingPattern();
  SyntaxId ClassPattern(uint32_t begin, SyntaxId type);

  const Limits& limits_;
  const Source* source_;
  TokenList lexed_;
  size_t next_ = 0;
  uint32_t last_end_;  // The end of the last token taken, layout aside.
  int nesting_ = 0;
  std::string_view class_name_;  // Of the innermost class, without leading underscores.
  bool in_preamble_ = true;      // Nothing but a docstring and `__future__` imports came before.
  SyntaxTree tree_;
  std::optional<Diagnostic> error_;
};

}  // namespace gnomon::parse

#endif  // GNOMON_PARSE_PARSER_H_
