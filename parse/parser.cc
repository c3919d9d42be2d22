#include "gnomon/parse/parser.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/source.h"
#include "gnomon/parse/lexer.h"
#include "gnomon/parse/syntax_tree.h"
#include "gnomon/parse/token.h"

namespace gnomon::parse {

std::variant<SyntaxTree, Diagnostic> Parser::Parse(Span text, const Limits& limits) {
  Parser parser(text, limits);
  parser.Module();
  if (parser.error_) return *std::move(parser.error_);
  if (parser.lexed_.error) return *std::move(parser.lexed_.error);
  return std::move(parser.tree_);
}

Parser::Parser(Span text, const Limits& limits)
    : limits_(limits),
      source_(text.source),
      lexed_(Lex(text)),
      last_end_(text.begin),
      tree_(text.source, lexed_.tokens.size()) {}

TokenKind Parser::KindAhead(size_t distance) const {
  return lexed_.tokens[std::min(next_ + distance, lexed_.tokens.size() - 1)].kind;
}

Token Parser::Advance() {
  const Token token = Peek();
  if (token.kind != kEnd) ++next_;
  if (!IsLayout(token.kind)) last_end_ = token.end;
  return token;
}

bool Parser::Accept(TokenKind kind) {
  if (!At(kind)) return false;
  Advance();
  return true;
}

Token Parser::Expect(TokenKind kind) {
  if (!At(kind)) FailExpected(Describe(kind));
  return Advance();
}

void Parser::ExpectClosing(TokenKind kind) {
  if (Accept(kind)) return;
  FailExpected(absl::StrCat(AtExpression() ? "',' or " : "", Describe(kind)));
}

std::string_view Parser::TextOf(const Token& token) const {
  return source_->text().substr(token.begin, token.end - token.begin);
}

std::string_view Parser::Mangle(std::string_view name) {
  if (class_name_.empty() || !name.starts_with("__") || name.ends_with("__")) return name;
  return tree_.Keep(absl::StrCat("_", class_name_, name));
}

SyntaxId Parser::Add(Syntax kind, uint32_t begin, absl::Span<const SyntaxId> children,
                     const Details& details) {
  return AddBetween(kind, begin, std::max(begin, last_end_), children, details);
}

SyntaxId Parser::AddBetween(Syntax kind, uint32_t begin, uint32_t end,
                            absl::Span<const SyntaxId> children, const Details& details) {
  const SyntaxId id = tree_.Add(kind, begin, end, children, details);
  return tree_[id].height > limits_.nesting ? FailTooDeep(begin) : id;
}

SyntaxId Parser::Nested(Rule rule) {
  if (nesting_ >= limits_.nesting) return FailTooDeep(Here());
  ++nesting_;
  const SyntaxId id = (this->*rule)();
  --nesting_;
  return id;
}

SyntaxId Parser::Fail(uint32_t begin, uint32_t end, std::string_view message) {
  if (!error_) {
    // The lexer's error is the cause if it cut the tokens short here, or lies before this one.
    const bool is_consequence = lexed_.error && (At(kEnd) || lexed_.error->span.begin <= begin);
    error_ = is_consequence
                 ? *lexed_.error
                 : Diagnostic(Code::kSyntax, {source_, begin, end}, std::string(message));
  }
  next_ = lexed_.tokens.size() - 1;
  return tree_.Add(Syntax::kNone, begin, end, {}, {});
}

SyntaxId Parser::Fail(const Token& token, std::string_view message) {
  return Fail(token.begin, token.end, message);
}

SyntaxId Parser::Fail(SyntaxId node, std::string_view message) {
  return Fail(tree_[node].begin, tree_[node].end, message);
}

SyntaxId Parser::FailExpected(std::string_view expected) {
  const bool quote = At(kName) || At(kNumber);
  return Fail(
      Peek(),
      absl::StrCat("expected ", expected, ", found ", IsKeyword(Peek().kind) ? "the keyword " : "",
                   quote ? absl::StrCat("'", TextOf(Peek()), "'") : Describe(Peek().kind)));
}

SyntaxId Parser::FailTooDeep(uint32_t at) {
  if (!error_) {
    error_ = Diagnostic(Code::kUnsupported, {source_, at, at},
                        "Gnomon cannot handle what is nested too deeply or chained too long: " +
                            limits_.Exceeding(&Limits::nesting, "levels"));
  }
  return Fail(at, at, "");
}

}  // namespace gnomon::parse
