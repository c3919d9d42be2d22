#include "gnomon/abstract/parser.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "gnomon/core/limits.h"

namespace gnomon {
namespace {

// Far above any real type. They bound the stack, and the expansion of products of sums.
constexpr int kMaxNesting = 64;
constexpr int kMaxComplexity = 256;

// Recursive descent. After the first fault it consumes nothing, so every loop ends.
class TypeParser {
 public:
  explicit TypeParser(std::string_view text) : text_(text), rest_(text) {}

  template <typename T>
  absl::StatusOr<T> Whole(T (TypeParser::*rule)()) {
    T result = (this->*rule)();
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    if (!rest_.empty()) Fail(absl::StrCat("unexpected `", rest_.substr(0, 20), "`"));
    if (fault_.empty()) return result;
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read the type `", text_.substr(0, 200), "`: ", fault_));
  }

  AbstractValue Type() {
    if (!Descend()) return {};
    std::vector<AbstractValue> members = {Member()};
    while (Accept("|")) members.push_back(Member());
    --depth_;
    return UnionOf(members);
  }

  Dim Sum() {
    Dim sum = Product();
    while (true) {
      if (Accept("+")) {
        sum = Bounded(sum + Product());
      } else if (Accept("-")) {
        sum = Bounded(sum - Product());
      } else {
        return sum;
      }
    }
  }

 private:
  AbstractValue Member() {
    if (Accept("(")) return Parenthesized();
    std::string_view name = Word();
    const bool torch = name == "torch" && Accept(".");
    if (torch) name = Word();
    if (const std::optional<DType> dtype = DTypeNamed(name)) return ArrayOrScalar(*dtype, torch);
    if (!torch) {
      if (name == "int") return IntType();
      if (name == "float") return FloatType();
      if (name == "complex") return ComplexType();
      if (name == "None") return NoneType();
      if (name == "str") return AbstractValue::Of(abstract::String());
    }
    Fail(absl::StrCat(
        name.empty() ? "a type is missing" : absl::StrCat("`", name, "` is not a type"),
        "; expected int, float, bool, or an element type such as f32 or f32[N, 3]"));
    return {};
  }

  AbstractValue Parenthesized() {
    std::vector<AbstractValue> elements;
    while (fault_.empty() && !Accept(")")) {
      elements.push_back(Type());
      if (Accept(",")) continue;
      Expect(")");
      if (elements.size() == 1) return elements.front();
      break;
    }
    return TupleOf(std::move(elements));
  }

  AbstractValue ArrayOrScalar(DType dtype, bool torch) {
    const Family family = torch ? Family::kTorch : Family::kNumPy;
    if (!Accept("[")) {
      if (torch) return ArrayOf(dtype, Shape(), family);
      return dtype == kBool ? BoolType() : ScalarOf(dtype);
    }
    Shape shape;
    if (Accept("()"))
      Expect("]");
    else {
      while (fault_.empty() && !Accept("]")) {
        shape.push_back(Sum());
        if (shape.back().AsConstant().value_or(0) < 0) Fail("a size cannot be negative");
        if (shape.size() > kMaxRank) Fail("too many axes");
        if (Accept(",")) continue;
        Expect("]");
        break;
      }
    }
    return ArrayOf(dtype, std::move(shape), family);
  }

  Dim Product() {
    Dim product = Factor();
    while (true) {
      if (Accept("*")) {
        product = Multiply(product, Factor());
      } else if (Accept("//")) {
        product = Bounded(FloorDiv(product, Divisor()));
      } else if (Accept("%")) {
        product = Bounded(Mod(product, Divisor()));
      } else {
        return product;
      }
    }
  }

  Dim Divisor() {
    Dim divisor = Factor();
    if (divisor == 0) Fail("division by zero");
    return divisor;
  }

  Dim Factor() {
    if (!Descend()) return {};
    Dim factor = Accept("-") ? -Factor() : Primary();
    if (Accept("**")) {
      const int64_t exponent = Factor().AsConstant().value_or(-1);
      if (exponent < 0 || exponent > 62) Fail("an exponent must be a small whole number");
      const Dim base = std::exchange(factor, 1);
      for (int i = 0; i < exponent && fault_.empty(); ++i) factor = Multiply(factor, base);
    }
    --depth_;
    return factor;
  }

  Dim Primary() {
    if (Accept("(")) {
      Dim inner = Sum();
      Expect(")");
      return inner;
    }
    const std::string_view word = Word();
    if (int64_t constant = 0; absl::SimpleAtoi(word, &constant)) return constant;
    if (word.empty() || absl::ascii_isdigit(word.front())) {
      Fail(word.empty() ? "a size is missing" : absl::StrCat("`", word, "` is not a size"));
      return {};
    }
    if ((word != "min" && word != "max") || !Accept("(")) return Dim::Named(std::string(word));
    Dim extremum = Sum();
    while (Accept(",")) {
      extremum = Bounded(word == "min" ? Min(extremum, Sum()) : Max(extremum, Sum()));
    }
    Expect(")");
    return extremum;
  }

  Dim Multiply(const Dim& a, const Dim& b) {
    if (int64_t ignored = 0; __builtin_mul_overflow(a.offset(), b.offset(), &ignored)) {
      Fail("a size is too large");
    }
    return Bounded(a * b);
  }

  Dim Bounded(const Dim& dim) {
    if (dim.Complexity() <= kMaxComplexity) return dim;
    Fail("a size is too complicated");
    return {};
  }

  bool Descend() {
    if (++depth_ > kMaxNesting) Fail("it is nested too deeply");
    return fault_.empty();
  }

  std::string_view Word() {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    const auto* end = std::ranges::find_if_not(
        rest_, [](unsigned char c) { return absl::ascii_isalnum(c) || c == '_' || c >= 0x80; });
    const std::string_view word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    return word;
  }

  bool Accept(std::string_view token) {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void Expect(std::string_view token) {
    if (Accept(token)) return;
    Fail(absl::StrCat(
        "expected `", token, "`",
        rest_.empty() ? " at the end" : absl::StrCat(" at `", rest_.substr(0, 20), "`")));
  }

  void Fail(std::string fault) {
    if (fault_.empty()) fault_ = std::move(fault);
    rest_ = {};
  }

  std::string_view text_;
  std::string_view rest_;
  std::string fault_;
  int depth_ = 0;
};

}  // namespace

absl::StatusOr<AbstractValue> ParseType(std::string_view text) {
  return TypeParser(text).Whole(&TypeParser::Type);
}

absl::StatusOr<Dim> ParseDim(std::string_view text) {
  return TypeParser(text).Whole(&TypeParser::Sum);
}

Size::Size(const char* text) {
  absl::StatusOr<Dim> parsed = ParseDim(text);
  CHECK(parsed.ok()) << parsed.status().message();
  dim = *std::move(parsed);
}

}  // namespace gnomon
