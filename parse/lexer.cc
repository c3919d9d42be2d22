#include "gnomon/parse/lexer.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/source.h"
#include "gnomon/parse/encoding.h"
#include "gnomon/parse/literal.h"
#include "gnomon/parse/token.h"

namespace gnomon::parse {
namespace {

// CPython's own limits.
constexpr int kMaxBrackets = 200;
constexpr int kMaxIndents = 99;

using enum TokenKind;

bool IsQuote(char c) { return c == '"' || c == '\''; }
bool IsAsciiNamePart(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// An indentation measured with tab stops every 8 columns and every column. Unless both order two
// lines alike, the program's meaning would depend on the width of a tab.
struct Indentation {
  int64_t wide = 0;
  int64_t narrow = 0;
};

// How a string was opened.
struct Quoting {
  uint32_t begin;
  std::string_view quotes;
  bool is_raw;

  bool spans_lines() const { return quotes.size() == 3; }
};

class Lexer {
 public:
  explicit Lexer(Span text)
      : source_(text.source), text_(source_->text().substr(0, text.end)), at_(text.begin) {}

  TokenList Run() && {
    while (StartLine()) LexLine();
    for (; indents_.size() > 1; indents_.pop_back()) Emit(kDedent, at_);
    // A complaint about the end of the file points at its last line, not past it.
    uint32_t end = at_;
    while (end > 0 && text_[end - 1] == '\n') --end;
    for (auto token = list_.tokens.rbegin(); token != list_.tokens.rend(); ++token) {
      if (token->kind != kDedent || token->begin <= end) break;
      token->begin = token->end = end;
    }
    list_.tokens.push_back({kEnd, end, end});
    return std::move(list_);
  }

 private:
  // NUL past the end.
  char Peek(uint32_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  bool AtEnd() const { return at_ >= text_.size(); }
  std::string_view Rest() const { return text_.substr(at_); }

  void Emit(TokenKind kind, uint32_t begin) {
    if (!list_.error) list_.tokens.push_back({kind, begin, at_});
  }
  void EmitNext(TokenKind kind, uint32_t length) {
    at_ += length;
    Emit(kind, at_ - length);
  }

  // Keeps the first error and skips the rest of the text, which ends every loop.
  void Fail(uint32_t begin, uint32_t end, std::string message) {
    if (!list_.error)
      list_.error.emplace(Code::kSyntax, Span{source_, begin, end}, std::move(message));
    at_ = text_.size();
  }

  // Lines and blocks.

  // Moves to the first token of the next logical line, if there is one.
  bool StartLine() {
    while (!AtEnd()) {
      const Indentation indentation = MeasureIndentation();
      if (Peek() == '#') SkipComment();
      if (AtEnd()) break;
      if (Peek() != '\n') {
        Indent(indentation);
        return true;
      }
      ++at_;
    }
    return false;
  }

  Indentation MeasureIndentation() {
    Indentation indentation;
    std::optional<Indentation> before_continuation;
    for (;;) {
      if (Peek() == '\\') {
        if (!before_continuation && indentation.wide > 0) before_continuation = indentation;
        SkipContinuation();
        continue;
      }
      if (Peek() == ' ') {
        indentation = {indentation.wide + 1, indentation.narrow + 1};
      } else if (Peek() == '\t') {
        indentation = {indentation.wide / 8 * 8 + 8, indentation.narrow + 1};
      } else if (Peek() == '\f') {
        indentation = {};
      } else {
        return before_continuation.value_or(indentation);
      }
      ++at_;
    }
  }

  void Indent(Indentation indentation) {
    constexpr char kAmbiguous[] = "inconsistent use of tabs and spaces in indentation";
    if (indentation.wide > indents_.back().wide) {
      if (indentation.narrow <= indents_.back().narrow) return Fail(at_, at_, kAmbiguous);
      if (indents_.size() > kMaxIndents) return Fail(at_, at_, "too many levels of indentation");
      indents_.push_back(indentation);
      return Emit(kIndent, at_);
    }
    const auto level = std::ranges::find(indents_, indentation.wide, &Indentation::wide);
    if (level == indents_.end()) {
      return Fail(at_, at_, "unindent does not match any outer indentation level");
    }
    if (level->narrow != indentation.narrow) return Fail(at_, at_, kAmbiguous);
    for (; indents_.back().wide > indentation.wide; indents_.pop_back()) Emit(kDedent, at_);
  }

  void LexLine() {
    for (SkipSpace(); !AtEnd() && Peek() != '\n'; SkipSpace()) LexToken();
    if (!brackets_.empty()) return FailUnclosed();
    Emit(kNewline, at_);
    if (!AtEnd()) ++at_;
  }

  void SkipSpace() {
    for (;;) {
      const char c = Peek();
      if (c == ' ' || c == '\t' || c == '\f' || (c == '\n' && !brackets_.empty())) {
        ++at_;
      } else if (c == '#') {
        SkipComment();
      } else if (c == '\\') {
        SkipContinuation();
      } else {
        return;
      }
    }
  }

  void SkipComment() { at_ = std::min(text_.find('\n', at_), text_.size()); }

  void SkipContinuation() {
    if (Peek(1) != '\n' || Peek(2) == '\0') {
      return Fail(at_, at_ + 1, "a backslash must end its line, and another line must follow");
    }
    at_ += 2;
  }

  // Tokens.

  void LexToken() {
    const char c = Peek();
    if (absl::ascii_isdigit(c) || (c == '.' && absl::ascii_isdigit(Peek(1)))) return LexNumber();
    if (IsAsciiNamePart(c) || !absl::ascii_isascii(c)) return LexWord();
    if (IsQuote(c)) return LexString(at_, {});
    const std::optional<TokenKind> kind = LongestTokenAt(Rest());
    if (!kind) return FailCharacter();
    if (IsOpening(*kind)) return Open(*kind);
    if (IsClosing(*kind)) return Close(*kind);
    EmitNext(*kind, SpellingOf(*kind).size());
  }

  void FailCharacter() {
    const CodePoint character = *DecodeUtf8(Rest());
    const bool is_control = character.value < ' ' || character.value == 0x7F;
    Fail(at_, at_ + character.bytes,
         absl::StrFormat(
             "invalid character %s(U+%04X)",
             is_control ? "" : absl::StrCat("'", Rest().substr(0, character.bytes), "' "),
             static_cast<uint32_t>(character.value)));
  }

  void LexNumber() {
    const NumberExtent number = ScanNumber(Rest());
    if (number.error.empty()) return EmitNext(kNumber, number.length);
    Fail(at_, at_ + number.length, std::string(number.error));
  }

  void LexWord() {
    const uint32_t begin = at_;
    for (;;) {
      while (IsAsciiNamePart(Peek())) ++at_;
      if (absl::ascii_isascii(Peek())) break;
      const CodePoint character = *DecodeUtf8(Rest());
      if (!MayStandInName(character.value)) return FailCharacter();
      at_ += character.bytes;
    }
    const std::string_view word = text_.substr(begin, at_ - begin);
    if (IsQuote(Peek())) {
      if (const std::optional<StringPrefix> prefix = StringPrefixOf(word)) {
        return LexString(begin, *prefix);
      }
    }
    const std::optional<TokenKind> keyword = LongestTokenAt(word);
    Emit(keyword && SpellingOf(*keyword).size() == word.size() ? *keyword : kName, begin);
  }

  // Brackets.

  void Open(TokenKind kind) {
    if (brackets_.size() == kMaxBrackets) {
      return Fail(at_, at_ + 1,
                  absl::StrCat("brackets are nested too deeply; the limit is ", kMaxBrackets));
    }
    brackets_.push_back({kind, at_, at_ + 1});
    EmitNext(kind, 1);
  }

  void Close(TokenKind kind) {
    if (brackets_.empty()) return Fail(at_, at_ + 1, absl::StrCat("unmatched ", Describe(kind)));
    const Token opening = brackets_.back();
    // Each closing bracket follows its opening one in TokenKind.
    if (static_cast<int>(kind) != static_cast<int>(opening.kind) + 1) {
      return Fail(at_, at_ + 1,
                  absl::StrCat(Describe(kind), " does not match the ", Describe(opening.kind),
                               " on line ", source_->PositionOf(opening.begin).line));
    }
    brackets_.pop_back();
    EmitNext(kind, 1);
  }

  void FailUnclosed() {
    const Token opening = brackets_.back();
    Fail(opening.begin, opening.end, absl::StrCat(Describe(opening.kind), " was never closed"));
  }

  // Strings.

  void LexString(uint32_t begin, StringPrefix prefix) {
    const bool is_triple = Peek(1) == Peek() && Peek(2) == Peek();
    const Quoting quoting = {begin, Rest().substr(0, is_triple ? 3 : 1), prefix.is_raw};
    at_ += quoting.quotes.size();
    if (prefix.is_format) {
      Emit(kFormatStart, begin);
      LexFormatText(quoting, /*in_specification=*/false);
    } else {
      while (!AtStringEnd(quoting)) at_ += Peek() == '\\' && Peek(1) != '\0' ? 2 : 1;
    }
    if (Peek() != quoting.quotes[0]) return FailUnterminated(quoting);
    const uint32_t closing = at_;
    at_ += quoting.quotes.size();
    prefix.is_format ? Emit(kFormatEnd, closing) : Emit(kString, begin);
  }

  // Whether the string is closed here, or can go no further.
  bool AtStringEnd(const Quoting& quoting) const {
    const char c = Peek();
    if (c == quoting.quotes[0]) return Rest().starts_with(quoting.quotes);
    return c == '\0' || (c == '\n' && !quoting.spans_lines());
  }

  void FailUnterminated(const Quoting& quoting) {
    // In f"{x", the quote that was meant to close the f-string has opened another string.
    Fail(quoting.begin, quoting.begin + 1,
         open_fields_ > 0        ? "expected '}' before the end of the f-string"
         : quoting.spans_lines() ? "unterminated triple-quoted string literal"
                                 : "unterminated string literal");
  }

  // The literal text and the fields of an f-string, or of a format specification within it.
  void LexFormatText(const Quoting& quoting, bool in_specification) {
    for (;;) {
      const uint32_t begin = at_;
      while (!AtStringEnd(quoting) && Peek() != '{' && Peek() != '}') SkipFormatCharacter(quoting);
      if (!in_specification && !AtStringEnd(quoting) && Peek(1) == Peek()) {
        ++at_;
        Emit(kFormatText, begin);
        ++at_;
        continue;
      }
      if (at_ > begin) Emit(kFormatText, begin);
      if (Peek() != '{') break;
      LexField(quoting);
    }
    if (Peek() == '}' && !in_specification) {
      Fail(at_, at_ + 1, "a single '}' is not allowed in an f-string; write '}}'");
    }
  }

  void SkipFormatCharacter(const Quoting& quoting) {
    if (Peek() != '\\' || Peek(1) == '{' || Peek(1) == '}' || Peek(1) == '\0') {
      ++at_;
    } else if (!quoting.is_raw && Rest().starts_with("\\N{")) {
      while (!AtStringEnd(quoting) && text_[at_++] != '}') continue;
    } else {
      at_ += 2;
    }
  }

  void LexField(const Quoting& quoting) {
    Open(kOpenBrace);
    ++open_fields_;
    const size_t depth = brackets_.size();
    while (brackets_.size() >= depth) {
      SkipSpace();
      if (AtEnd()) return FailUnclosed();
      if (Peek() == ':' && brackets_.size() == depth) {
        EmitNext(kColon, 1);
        LexFormatText(quoting, /*in_specification=*/true);
      } else {
        LexToken();
      }
    }
    --open_fields_;
  }

  const Source* source_;
  std::string_view text_;
  uint32_t at_;
  std::vector<Indentation> indents_ = {{}};
  std::vector<Token> brackets_;
  int open_fields_ = 0;
  TokenList list_;
};

}  // namespace

TokenList Lex(Span text) { return Lexer(text).Run(); }

}  // namespace gnomon::parse
