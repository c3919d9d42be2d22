#include "gnomon/infer/term.h"

#include <algorithm>
#include <complex>

namespace gnomon::infer {
namespace {

std::optional<std::complex<double>> NumericValue(const Term& term) {
  if (const auto* integer = term.As<Int>()) return static_cast<double>(integer->value.offset());
  const auto* scalar = term.As<Scalar>();
  if (scalar == nullptr || !scalar->constant) return std::nullopt;
  return scalar->constant->AsComplex();
}

int32_t Saturated(int64_t weight) { return std::min<int64_t>(weight, INT32_MAX); }

int32_t WeightOf(const Atom& atom) {
  constexpr int64_t kBytesPerPart = 64;
  const auto* text = std::get_if<std::string>(&atom);
  return text == nullptr ? 1 : Saturated(1 + std::ssize(*text) / kBytesPerPart);
}

int32_t WeightOf(const Terms& parts) {
  int64_t weight = 1;
  for (const Term& part : parts) weight += part.weight();
  return Saturated(weight);
}

int32_t HeightOf(const Terms& parts) {
  return parts.empty() ? 1 : 1 + std::ranges::max_element(parts, {}, &Term::height)->height();
}

}  // namespace

Array Array::Whole(ObjectId buffer, const Shape& shape) {
  return {.buffer = buffer, .stages = {{shape, ir::AxisMap::Identity(shape)}}};
}

bool Compound::HasSameHead(const Compound& other) const {
  return form == other.form && type == other.type && routine == other.routine &&
         parts.size() == other.parts.size();
}

Term::Term(Singleton singleton) {
  using enum Singleton;
  static const Node* const kNodes = new Node[]{{Atom(kNone)},
                                               {Atom(kEllipsis)},
                                               {Atom(kNotImplemented)},
                                               {Atom(kUnbound)},
                                               {Atom(kUnknown)}};
  *this = Term(kNodes[static_cast<int>(singleton)]);
}

Term::Term(Atom atom) : node_(std::make_shared<const Node>(std::move(atom), WeightOf(atom))) {}
Term::Term(Int integer) : node_(std::make_shared<const Node>(std::move(integer))) {}
Term::Term(Scalar scalar) : node_(std::make_shared<const Node>(std::move(scalar))) {}
Term::Term(Array array) : node_(std::make_shared<const Node>(std::move(array))) {}
Term::Term(Ref ref) : node_(std::make_shared<const Node>(ref)) {}
Term::Term(Compound compound)
    : node_(std::make_shared<const Node>(std::move(compound), WeightOf(compound.parts),
                                         HeightOf(compound.parts))) {}
Term::Term(Choice choice)
    : node_(std::make_shared<const Node>(std::move(choice), WeightOf(choice.members),
                                         HeightOf(choice.members))) {}
Term::Term(Boxed boxed) : node_(std::make_shared<const Node>(std::move(boxed))) {}

const Compound* Term::As(Compound::Form form) const {
  const auto* compound = As<Compound>();
  return compound != nullptr && compound->form == form ? compound : nullptr;
}

bool Term::Is(Singleton singleton) const {
  const auto* own = As<Singleton>();
  return own != nullptr && *own == singleton;
}

Term Bool(bool value) {
  static const Term::Node* const kNodes =
      new Term::Node[]{{Scalar{kBool, /*weak=*/true, Number::Of(false)}},
                       {Scalar{kBool, /*weak=*/true, Number::Of(true)}}};
  return Term(kNodes[value ? 1 : 0]);
}

Term PythonNumber(Number number) {
  if (number.dtype() == kI64) return Int{number.AsInt()};
  if (number.dtype() == kBool) return Bool(number.Get<bool>());
  return Scalar{.dtype = number.dtype(), .weak = true, .constant = number};
}

Term TupleOfSizes(const Shape& shape) {
  Terms sizes;
  for (const Dim& size : shape) sizes.emplace_back(Int{size});
  return Tuple(std::move(sizes));
}

std::optional<bool> ConstantBool(const Term& term) {
  const auto* scalar = term.As<Scalar>();
  if (scalar == nullptr || scalar->dtype != kBool || !scalar->constant) return std::nullopt;
  return scalar->constant->AsBool();
}

std::optional<int64_t> ConstantInt(const Term& term) {
  if (const auto* integer = term.As<Int>()) return integer->value.AsConstant();
  const auto* scalar = term.As<Scalar>();
  if (scalar == nullptr || IsInexact(scalar->dtype) || !scalar->constant) return std::nullopt;
  return scalar->constant->AsInt();
}

bool IsStatic(const Term& term) {
  if (const auto* integer = term.As<Int>()) return integer->value.is_constant();
  if (const auto* scalar = term.As<Scalar>()) return scalar->constant.has_value();
  if (const auto* compound = term.As<Compound>()) {
    return std::ranges::all_of(compound->parts, IsStatic);
  }
  return term.Is<Atom>();
}

bool HoldsUnknown(const Term& term) {
  const auto* compound = term.As<Compound>();
  return compound != nullptr ? std::ranges::any_of(compound->parts, HoldsUnknown)
                             : term.is_unknown();
}

bool StaticEquals(const Term& a, const Term& b) {
  if (a.Is<Atom>() && b.Is<Atom>()) return *a.As<Atom>() == *b.As<Atom>();
  if (ConstantInt(a) && ConstantInt(b)) return ConstantInt(a) == ConstantInt(b);
  if (const auto value = NumericValue(a)) return value == NumericValue(b);
  const auto* x = a.As<Compound>();
  const auto* y = b.As<Compound>();
  return x != nullptr && y != nullptr && x->HasSameHead(*y) &&
         std::ranges::equal(x->parts, y->parts, StaticEquals);
}

}  // namespace gnomon::infer
