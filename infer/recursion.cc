#include "gnomon/infer/recursion.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "gnomon/infer/containers.h"
#include "gnomon/infer/instance.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

// A recursion over a structure that is fixed before the program runs is no deeper than this.
constexpr int kMaxOutlines = 64;
// One whose lists grow this often, under conditions on the data, is taken to go on so.
constexpr int kMaxGrowths = 4;
// One that adds an array to a choice in each call has no end, and each call is dearer than the
// last.
constexpr int kMaxArraysInChoice = 5;

bool HasWideChoice(const Request& call, const Fingerprint& print) {
  const auto is_wide = [](const Term& term) {
    return term.Is<Choice>() &&
           std::ranges::count_if(term.As<Choice>()->members, &Term::Is<Array>) > kMaxArraysInChoice;
  };
  return std::ranges::any_of(call.terms, is_wide) ||
         std::ranges::any_of(print.objects(), [&](ObjectId id) {
           return std::ranges::any_of(call.heap[id].parts, is_wide);
         });
}

bool HasList(const Request& call, const Fingerprint& print) {
  return std::ranges::any_of(
      print.objects(), [&](ObjectId id) { return call.heap[id].kind == Object::Kind::kList; });
}

// How many calls in a row, from this one outwards, have had more to them than the call before, and
// were made in a branch or a loop.
int CountGrowths(const Context& c, Span definition, size_t outline_size) {
  int count = 0;
  bool is_conditional = false;
  for (const Context* outer = &c; outer->instance != nullptr; outer = outer->caller) {
    is_conditional |= outer->region != ir::Function::kBody;
    if (outer->function.span() != definition) continue;
    if (!std::exchange(is_conditional, false) || outer->instance->outline.size() >= outline_size)
      break;
    outline_size = outer->instance->outline.size();
    ++count;
  }
  return count;
}

// A size of the running function in terms of the parameters of one that called it, if it has such.
std::optional<Dim> AsSeenBy(const Context* ancestor, const Context* c, Dim dim) {
  for (; c != ancestor; c = c->caller) {
    const std::map<ValueId, Dim>& arguments = c->instance->arguments;
    if (!dim.AllSymbols([&](const Symbol& s) { return arguments.contains(ir::ValueFor(s)); })) {
      return std::nullopt;
    }
    dim = Substitute(dim, arguments);
  }
  return dim;
}

}  // namespace

const Context* FindAncestor(const Context& c, std::string_view outline) {
  for (const Context* outer = &c; outer->instance != nullptr; outer = outer->caller) {
    if (outer->instance->outline == outline) return outer;
  }
  return nullptr;
}

void Generalize(Context& c, const Context& ancestor, Request& call) {
  const ir::Builder b = c.builder();
  auto before = ancestor.instance->leaves.begin();
  std::map<std::pair<Dim, Dim>, Dim> symbols;
  const auto generalize_dim = [&](const Dim& dim) {
    const Dim& old = std::get<Dim>(*before++);
    if (AsSeenBy(&ancestor, &c, dim) == old) return dim;
    const auto [entry, is_new] = symbols.try_emplace({old, dim});
    if (is_new) {
      const ValueId value = Disguise(b, b.Int(dim));
      call.disguised[value] = dim;
      entry->second = ir::SymbolFor(value);
    }
    return entry->second;
  };
  const auto generalize_scalar = [&](const Scalar& scalar) {
    if (std::get<std::optional<Number>>(*before++) == scalar.constant || !scalar.constant)
      return scalar;
    return Scalar{scalar.dtype, scalar.weak, std::nullopt,
                  Disguise(b, b.Constant(*scalar.constant))};
  };
  Heap heap;
  call.terms = call.Translate(c, heap, {.dim = generalize_dim, .scalar = generalize_scalar});
  call.heap = std::move(heap);
}

bool GivesUpRecursion(Context& c, Span definition, const Request& call, const Fingerprint& print) {
  int depth = 0;
  for (const Context* outer = &c; outer->instance != nullptr; outer = outer->caller)
    depth += outer->function.span() == definition ? 1 : 0;
  if (depth == 0) return false;
  Session& session = c.session;
  const bool has_list = HasList(call, print);
  const bool lists_grow = has_list && !session.plan.loosened.Contains(definition) &&
                          CountGrowths(c, definition, print.outline().size()) >= kMaxGrowths;
  // To try each call of a recursion that branches would take exponential time.
  if (depth < kMaxOutlines && !session.endless.Contains(definition) && !lists_grow &&
      !HasWideChoice(call, print)) {
    return false;
  }
  session.endless.Add(definition);
  if (has_list) session.plan_revised |= session.plan.loosened.Add(definition);
  return true;
}

void LoosenLists(Context& c, const Terms& terms) {
  const Request call{.terms = terms, .heap = c.state.heap};
  const Fingerprint print = call.Describe(c);
  std::set<ObjectId> inner;
  for (const ObjectId id : print.objects()) {
    if (call.heap[id].kind != Object::Kind::kList) continue;
    for (const Term& element : call.heap[id].parts) {
      if (const auto* ref = element.As<Ref>()) inner.insert(ref->id);
    }
    if (!inner.contains(id)) Loosen(c, Ref{id}, {});
  }
}

}  // namespace gnomon::infer
