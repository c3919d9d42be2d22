#include "gnomon/abstract/facts.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "gnomon/abstract/solver.h"

namespace gnomon {

struct Facts::Link {
  Condition condition;
  mutable std::shared_ptr<const Link> older;
  int count;

  Link(Condition condition, std::shared_ptr<const Link> older, int count)
      : condition(std::move(condition)), older(std::move(older)), count(count) {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  // Frees a long chain without recursion.
  ~Link() {
    for (auto link = std::move(older); link.use_count() == 1;) link = std::move(link->older);
  }
};

namespace {

using Kind = Dim::Atom::Kind;

// Facts further from the question than this rarely help, and elimination is quadratic in them.
constexpr size_t kMaxRelevantFacts = 24;

// Simplifying and proving call each other for every atom, which takes too long beyond this many.
constexpr int kMaxComplexity = 256;

Dim AsDim(const std::shared_ptr<const Dim::Atom>& atom) { return Dim(Dim::Term{1, {atom}}); }

// What sample sizes must exceed and be multiples of, to exercise every atom of a dimension.
struct SampleScale {
  int64_t period = 1;
  int64_t largest_constant = 1000;
  bool has_symbolic_divisor = false;

  void Cover(const Dim& dim) {
    constexpr int64_t kLimit = 1 << 24;
    largest_constant =
        std::max(largest_constant, std::abs(std::clamp(dim.offset(), -kLimit, kLimit)));
    for (const Dim::Term& term : dim.terms()) {
      for (const auto& atom : term.factors) {
        Cover(atom->left);
        Cover(atom->right);
        if (atom->kind != Kind::kFloorDiv && atom->kind != Kind::kMod) continue;
        const int64_t divisor = atom->right.AsConstant().value_or(0);
        has_symbolic_divisor |= divisor <= 0 || divisor > kLimit || period > kLimit;
        if (!has_symbolic_divisor) period = std::lcm(period, divisor);
      }
    }
  }
};

}  // namespace

void Facts::Assume(const Condition& condition) {
  if (condition.AsConstant() == true) return;
  newest_ = std::make_shared<const Link>(condition, newest_, size() + 1);
}

int Facts::size() const { return newest_ == nullptr ? 0 : newest_->count; }

std::vector<Condition> Facts::Since(int count) const {
  std::vector<Condition> facts;
  for (const Link* link = newest_.get(); link != nullptr && link->count > count;
       link = link->older.get()) {
    facts.push_back(link->condition);
  }
  std::ranges::reverse(facts);
  return facts;
}

Facts Facts::CommonPast(const Facts& a, const Facts& b) {
  Facts left = a;
  Facts right = b;
  while (left.newest_ != right.newest_) {
    Facts& longer = left.size() > right.size() ? left : right;
    longer.newest_ = longer.newest_->older;
  }
  return left;
}

std::vector<Condition> Facts::RelevantTo(const Dim& dim) const {
  std::set<Symbol> symbols;
  uint64_t mask = dim.symbol_mask();
  dim.ForEachSymbol([&](const Symbol& symbol) { symbols.insert(symbol); });
  std::vector<Condition> relevant;
  for (size_t known = 0; known != symbols.size();) {
    known = symbols.size();
    const size_t first_new = relevant.size();
    for (const Link* link = newest_.get(); link != nullptr && relevant.size() < kMaxRelevantFacts;
         link = link->older.get()) {
      const Dim& value = link->condition.value;
      if ((value.symbol_mask() & mask) != 0 &&
          !value.AllSymbols([&](const Symbol& symbol) { return !symbols.contains(symbol); }) &&
          std::ranges::find(relevant, link->condition) == relevant.end()) {
        relevant.push_back(link->condition);
      }
    }
    for (size_t i = first_new; i < relevant.size(); ++i) {
      mask |= relevant[i].value.symbol_mask();
      relevant[i].value.ForEachSymbol([&](const Symbol& symbol) { symbols.insert(symbol); });
    }
  }
  return relevant;
}

bool Facts::Proves(const Condition& condition) const {
  if (const std::optional<bool> constant = condition.AsConstant()) return *constant;
  std::vector<Condition> system = RelevantTo(condition.value);
  if (std::ranges::find(system, condition) != system.end()) return true;
  if (condition.value.Complexity() > kMaxComplexity) return false;
  system.insert(system.begin(), !condition);
  if (IsUnsatisfiable(system)) return true;
  // Elimination treats a product as one unknown, so its factors have to be made alike first.
  const auto is_product = [](const Dim::Term& term) { return term.factors.size() > 1; };
  if (std::ranges::none_of(condition.value.terms(), is_product)) return false;
  const Dim simple = Simplify(condition.value);
  return simple != condition.value && Proves({simple, condition.relation});
}

Verdict Facts::Decide(const Condition& condition) const {
  if (Proves(condition)) return Verdict::kProved;
  return Proves(!condition) ? Verdict::kRefuted : Verdict::kOpen;
}

Dim Facts::Simplify(const Dim& dim) const {
  if (dim.Complexity() > kMaxComplexity) return dim;
  const auto simplify_atom = [&](const std::shared_ptr<const Dim::Atom>& atom) -> Dim {
    if (atom->kind == Kind::kSymbol) return AsDim(atom);
    const Dim a = Simplify(atom->left);
    const Dim b = Simplify(atom->right);
    if (atom->kind == Kind::kMin || atom->kind == Kind::kMax) {
      if (Proves(AtLeast(a, b))) return atom->kind == Kind::kMax ? a : b;
      if (Proves(AtLeast(b, a))) return atom->kind == Kind::kMax ? b : a;
    } else if (Proves(Below(a, b)) && Proves(AtLeast(a, 0))) {
      return atom->kind == Kind::kMod ? a : 0;
    }
    return Combine(atom->kind, a, b);
  };
  // b * (a // b) is `a` when `b` divides it.
  const auto cancel_quotient = [&](const Dim& product) -> Dim {
    if (product.terms().size() != 1) return product;
    for (const auto& atom : product.terms()[0].factors) {
      if (atom->kind != Kind::kFloorDiv) continue;
      const std::optional<Dim> rest = DivideExactly(product, AsDim(atom) * atom->right);
      if (rest && Proves(Equal(Mod(atom->left, atom->right), 0))) return *rest * atom->left;
    }
    return product;
  };
  Dim sum = dim.offset();
  for (const Dim::Term& term : dim.terms()) {
    Dim product = term.coefficient;
    for (const auto& atom : term.factors) product = product * simplify_atom(atom);
    sum = sum + cancel_quotient(product);
  }
  return sum;
}

bool Facts::FailsForUnrelatedSizes(const Condition& equation) const {
  if (equation.relation != Condition::Relation::kZero) return false;
  const std::vector<Condition> facts = RelevantTo(equation.value);
  SampleScale scale;
  scale.Cover(equation.value);
  for (const Condition& fact : facts) scale.Cover(fact.value);
  if (scale.has_symbolic_divisor) return false;

  // Each sample orders the symbols differently, and the later ones leave different remainders.
  constexpr int kSamples = 48;
  constexpr int64_t kMultipliers[] = {1009, 1201, 1423, 1621, 1831, 2053, 2251, 2503, 2801, 3109,
                                      3511, 3907, 4409, 4903, 5501, 6101, 6803, 7507, 8311};
  constexpr int kCount = std::size(kMultipliers);
  const int64_t unit = scale.period * (1 + scale.largest_constant / (500 * scale.period));
  bool reached = false;
  for (int sample = 0; sample < kSamples; ++sample) {
    std::map<Symbol, int> order;
    const auto size_of = [&](const Symbol& symbol) {
      const int index = order.try_emplace(symbol, order.size()).first->second;
      const int64_t multiplier = kMultipliers[(sample + index * (1 + sample % 18)) % kCount];
      const int64_t remainder = std::max(0, sample - kSamples / 3) % scale.period;
      return (unit * (multiplier + 9000 * (index / kCount))) + remainder;
    };
    const auto holds = [&](const Condition& c) { return c.HoldsFor(c.value.Evaluate(size_of)); };
    if (holds(equation)) return false;
    reached |= std::ranges::all_of(facts, holds);
  }
  return reached;
}

Condition Essence(const Condition& condition) {
  if (condition.relation != Condition::Relation::kZero || condition.value.terms().size() < 2) {
    return condition;
  }
  Dim value = condition.value;
  for (const auto& factor : condition.value.terms()[0].factors) {
    if (std::optional<Dim> rest = DivideExactly(value, AsDim(factor))) value = *rest;
  }
  if (value.is_constant()) return condition;
  for (const Dim::Term& term : value.terms()) {
    for (const auto& atom : term.factors) {
      if (atom->kind != Kind::kFloorDiv) continue;
      if (DivideExactly(value, atom->left - atom->right * AsDim(atom))) {
        return Equal(Mod(atom->left, atom->right), 0);
      }
    }
  }
  return Equal(value, 0);
}

}  // namespace gnomon
