#include "gnomon/infer/report.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/suggest.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

// Rewrites each field of a text in the notation of `str.format`.
std::string Expand(const Phrase& phrase, bool keep_escapes,
                   absl::FunctionRef<std::string(const Term&)> show) {
  std::string expanded;
  auto field = phrase.fields.begin();
  for (size_t at = 0; at < phrase.text.size(); ++at) {
    const char letter = phrase.text[at];
    if ((letter == '{' || letter == '}') && phrase.text[at + 1] == letter) {
      expanded.append(keep_escapes ? 2 : 1, phrase.text[at++]);
    } else if (letter == '{' && field != phrase.fields.end()) {
      at = std::min(phrase.text.find('}', at), phrase.text.size());
      expanded += show(*field++);
    } else {
      expanded += letter;
    }
  }
  return expanded;
}

// An array that library/torch speaks of is the inside of a tensor.
bool IsInPyTorch(const Context& c) { return c.frame != nullptr && IsOfPyTorch(*c.frame->routine); }

// The field as text with placeholders, whose values it adds to `shown`.
std::string ShowAtRunTime(Context& c, const Term& field, std::vector<ValueId>& shown) {
  const auto list = [&](const Terms& parts) {
    std::string text;
    for (const Term& part : parts) {
      absl::StrAppend(&text, text.empty() ? "" : ", ", ShowAtRunTime(c, part, shown));
    }
    return text;
  };
  if (const auto* integer = field.As<Int>(); integer != nullptr && !IsStatic(field)) {
    shown.push_back(c.builder().Int(integer->value));
    return "{}";
  }
  if (const Compound* tuple = field.As(Compound::Form::kTuple)) {
    return absl::StrCat("(", list(tuple->parts), tuple->parts.size() == 1 ? ",)" : ")");
  }
  if (const Term array = Unwrapped(c, field); !ShapeOf(array).empty()) {
    const Term sizes = TupleOfSizes(ShapeOf(array));
    return absl::StrCat(field.Is<Array>() && !IsInPyTorch(c) ? "" : "torch.",
                        NameOf(DTypeOf(c, array)), "[", list(sizes.As<Compound>()->parts), "]");
  }
  return Escape(ShowField(c, field));
}

void EmitCheck(Context& c, ValueId condition, Code code, const Phrase& phrase) {
  std::vector<ValueId> shown;
  std::string text = Expand(phrase, /*keep_escapes=*/true,
                            [&](const Term& field) { return ShowAtRunTime(c, field, shown); });
  c.builder().Check(condition, {code, std::move(text)}, std::move(shown));
}

// Says where the declared sizes in the phrase come from.
void AddOrigins(const Context& c, const Phrase& phrase, Diagnostic& diagnostic) {
  std::set<std::string> origins;
  for (const Term& field : phrase.fields) {
    const auto* integer = field.As<Int>();
    if (integer == nullptr) continue;
    integer->value.ForEachSymbol([&](const Symbol& symbol) {
      const auto info = c.symbols.find(ir::ValueFor(symbol));
      if (info == c.symbols.end() || info->second.origin.empty()) return;
      origins.insert(absl::StrCat(info->second.name, " is ", info->second.origin));
    });
  }
  diagnostic.notes.insert(diagnostic.notes.end(), origins.begin(), origins.end());
}

bool IsAboutShapes(Code code) {
  return code == Code::kShapeMismatch || code == Code::kAnnotationMismatch ||
         code == Code::kBadAxis;
}

bool IsAboutArrays(const Context& c, const Phrase& phrase) {
  const auto is_numpy = [&](const Term& term) {
    return IsNumeric(Unwrapped(c, term)) && !IsPythonNumber(term);
  };
  return std::ranges::any_of(phrase.fields, is_numpy) ||
         std::ranges::any_of(c.site.operands, is_numpy, &std::pair<Span, Term>::second);
}

bool MayComeFromGuess(const Context& c, Code code, const Phrase& phrase) {
  return !IsAboutShapes(code) && IsAboutArrays(c, phrase) &&
         (code != Code::kBadIndex || phrase.text.starts_with("an index array"));
}

// A misspelt name or a call that does not fit is wrong whatever the state is.
bool MayBeGuarded(const Context& c, Code code, const Phrase& phrase) {
  return !IsAboutShapes(code) && !IsAboutArrays(c, phrase) && code != Code::kBadCall &&
         !phrase.text.starts_with("the name") && !phrase.text.starts_with("the module");
}

// The first line of the phrase is the message, and the others are notes.
void Record(Context& c, Finding::Kind kind, Code code, const Phrase& phrase) {
  std::string text = Expand(phrase, /*keep_escapes=*/false,
                            [&](const Term& field) { return ShowField(c, field); });
  const size_t end = kind == Finding::Kind::kError ? text.find('\n') : std::string::npos;
  Diagnostic diagnostic(code, c.site.span, text.substr(0, end));
  if (end != std::string::npos) diagnostic.notes = absl::StrSplit(text.substr(end + 1), '\n');
  if (kind == Finding::Kind::kError) {
    for (const auto& [span, operand] : c.site.operands) {
      const bool is_operator = c.site.node != nullptr && (c.site.node->op == graph::Op::kBinary ||
                                                          c.site.node->op == graph::Op::kAugment);
      if ((Unwrapped(c, operand).Is<Array>() && code != Code::kBadCall) ||
          (is_operator && IsNumeric(operand) && IsAboutArrays(c, phrase)))
        diagnostic.labels.push_back({span, TypeName(c, operand)});
    }
    AddOrigins(c, phrase, diagnostic);
    if (const auto repair = code == Code::kShapeMismatch ? SuggestRepair(c) : std::nullopt)
      diagnostic.notes.push_back(absl::StrCat("help: `", *repair, "` would fit"));
    if (c.session.is_guessing && MayComeFromGuess(c, code, phrase)) {
      diagnostic.code = Code::kUnsupported;
      diagnostic.notes = {diagnostic.message + ", if it is NumPy's and of that dtype"};
      diagnostic.message =
          "Gnomon cannot handle this use of an array that it knows only by its shape";
    }
  }
  c.session.findings.push_back(
      {.kind = kind,
       .diagnostic = std::move(diagnostic),
       .may_be_guarded = kind == Finding::Kind::kError && MayBeGuarded(c, code, phrase)});
}

// The library takes both sides of a test on what is unknown, so a failure there proves nothing.
bool IsGuessing(const Context& c) {
  return c.frame != nullptr && c.frame->in_library() && c.frame->index < c.state.frames.size() &&
         std::ranges::any_of(c.state.frames[c.frame->index], &Term::is_unknown);
}

// An error speaks of large sizes. Where only an empty or a single row leads, a missing element or a
// zero is left for the run to find.
bool MayComeFromSmallSize(const Context& c, Code code) {
  if (code != Code::kBadIndex && code != Code::kBadValue && code != Code::kZeroDivision)
    return false;
  return std::ranges::any_of(c.symbols, [&](const auto& symbol) {
    return symbol.second.kind == SymbolInfo::Kind::kDeclared &&
           c.state.facts.Proves(AtMost(ir::SymbolFor(symbol.first), 1));
  });
}

bool IsUnrelated(const Context& c, const Condition& condition) {
  const auto is_declared = [&](const Symbol& symbol) {
    return c.SymbolKind(symbol) == SymbolInfo::Kind::kDeclared;
  };
  return condition.value.AllSymbols(is_declared) && c.state.facts.FailsForUnrelatedSizes(condition);
}

}  // namespace

std::string ShowField(const Context& c, const Term& field) {
  if (const auto* text = field.As<std::string>()) return *text;
  if (const auto* dtype = field.As<DType>()) return std::string(NameOf(*dtype));
  if (const auto* integer = field.As<Int>()) return Named(c, integer->value).ToString();
  if (const Compound* tuple = field.As(Compound::Form::kTuple)) {
    std::string parts;
    for (const Term& part : tuple->parts) {
      absl::StrAppend(&parts, parts.empty() ? "" : ", ", ShowField(c, part));
    }
    return absl::StrCat("(", parts, tuple->parts.size() == 1 ? ",)" : ")");
  }
  return absl::StrCat(field.Is<Array>() && IsInPyTorch(c) ? "torch." : "", TypeName(c, field));
}

Term Fail(Context& c, Code code, const Phrase& phrase) {
  if (code == Code::kUnsupported) {
    Record(c, Finding::Kind::kUnsupported, code, phrase);
  } else {
    const bool is_certain = !IsGuessing(c) && !MayComeFromSmallSize(c, code);
    Record(c, is_certain ? Finding::Kind::kError : Finding::Kind::kHazard, code, phrase);
  }
  EmitCheck(c, c.builder().Bool(false), code, phrase);
  return {};
}

Term Raise(Context& c, Code code, const Phrase& message) {
  Record(c, Finding::Kind::kHazard, code, message);
  c.oldest_changed = Context::kEverything;
  std::vector<ValueId> shown;
  for (const Term& field : message.fields) shown.push_back(Read(c, field));
  c.builder().Check(c.builder().Bool(false), {code, message.text}, std::move(shown));
  return {};
}

Term Unsupported(Context& c, std::string_view what) {
  Record(c, Finding::Kind::kUnsupported, Code::kUnsupported,
         {absl::StrCat("Gnomon cannot handle ", Escape(what))});
  return Unknown();
}

Term NeedsConstant(Context& c, std::string_view what) {
  c.needs_constant = true;
  return Unsupported(c, absl::StrCat(what, " that is known only at run time"));
}

bool Require(Context& c, const Condition& condition, Code code, const Phrase& phrase) {
  return Require(c, Test(c, condition), code, phrase);
}

bool Require(Context& c, const Term& condition, Code code, const Phrase& phrase) {
  if (condition.is_unknown() || ConstantBool(condition) == true) return true;
  if (IsHopeless(c, condition)) {
    Fail(c, code, phrase);
    return false;
  }
  const Scalar& test = *condition.As<Scalar>();
  EmitCheck(c, test.value, code, phrase);
  for (const Condition& fact : test.if_true) c.LeaveOpen(fact.value);
  for (const Term& field : phrase.fields) {
    if (code == Code::kShapeMismatch && field.Is<Int>()) c.LeaveOpen(field.As<Int>()->value);
  }
  for (const Condition& fact : test.if_true) c.state.facts.Assume(fact);
  return true;
}

bool IsHopeless(const Context& c, const Term& condition) {
  const auto* test = condition.As<Scalar>();
  if (test == nullptr) return false;
  if (test->constant) return !test->constant->AsBool();
  return std::ranges::any_of(test->if_true,
                             [&](const Condition& fact) { return IsUnrelated(c, fact); });
}

std::string Escape(std::string_view text) {
  return absl::StrReplaceAll(text, {{"{", "{{"}, {"}", "}}"}});
}

}  // namespace gnomon::infer
