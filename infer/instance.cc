#include "gnomon/infer/instance.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/contracts.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/fingerprint.h"
#include "gnomon/infer/join.h"
#include "gnomon/infer/loans.h"
#include "gnomon/infer/observe.h"
#include "gnomon/infer/recursion.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/request.h"
#include "gnomon/infer/tracing.h"
#include "gnomon/infer/translator.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

// A result that still changes after this many rounds grows without bound.
constexpr int kMaxRounds = 12;
constexpr int64_t kSignatureBytesPerStep = 512;
// The calls that a diagnostic lists, from the innermost.
constexpr size_t kMaxCallNotes = 6;

bool KeepsDoubts(const Context& c, const Object& object) {
  return c.session.plan.lends && object.kind != Object::Kind::kBuffer;
}

bool IsInteger(const ir::Function& function, ValueId value) {
  return function.TypeOf(value) == ir::Type::Scalar(kI64);
}

// The signs of the symbols and, unless the call is recursive, all else that is known of them.
void GatherFacts(const Context& c, const Fingerprint& print, bool is_recursive, Request& call) {
  for (const ValueId value : print.values()) {
    if (IsInteger(c.function, value) && c.state.facts.Proves(AtLeast(call.Undisguised(value), 0))) {
      call.facts.push_back(AtLeast(ir::SymbolFor(value), 0));
    }
  }
  if (is_recursive) return;
  for (const Condition& fact : c.state.facts.Since(0)) {
    if (fact.value.AllSymbols([&](const Symbol& symbol) { return print.Mentions(symbol); }) &&
        std::ranges::find(call.facts, fact) == call.facts.end()) {
      call.facts.push_back(fact);
    }
  }
}

// Integers come first, since the types of the others use them.
std::vector<ValueId> InParameterOrder(const ir::Function& function, std::vector<ValueId> values) {
  std::ranges::stable_partition(values, [&](ValueId value) { return IsInteger(function, value); });
  return values;
}

// Interprets the body of a new instance.
class Analysis {
 public:
  Analysis(Context& caller, Instance& instance)
      : instance_(instance), c_(caller.session, caller.session.program[instance.id]) {
    c_.instance = &instance;
    c_.caller = &caller;
    c_.site.span = c_.function.span();
  }

  void Run(const Request& call, const Fingerprint& print) {
    const Terms terms = Receive(call, print);
    const State entry = c_.state;
    Session& session = c_.session;
    const size_t finding_count = session.findings.size();
    const size_t signature_count = session.signatures.size();
    const Parting parting{.first_value = ValueId{c_.function.value_count()},
                          .first_object = c_.next_object,
                          .fact_count = entry.facts.size(),
                          .pinned = c_.next_object,
                          .widening = true};
    for (int round = 0;; ++round) {
      c_.state = entry;
      c_.unpacked.clear();
      c_.function[ir::Function::kBody].nodes.clear();
      c_.log = {};
      const bool returns = RunBody(*terms[0].As<Compound>(), {terms.begin() + 1, terms.end()});
      if (returns) KeepUnwritten(entry);
      if (!instance_.is_recursive) {
        if (returns) Conclude(parting);
        break;
      }
      if (Converges(parting, returns)) break;
      if (round == kMaxRounds) {
        State cut_short = *instance_.exit;
        cut_short.result = Unsupported(c_, "a recursion whose result keeps growing");
        Publish(std::move(cut_short), parting);
        instance_.learnt.clear();
      }
      if (round > 2 * kMaxRounds) break;
      // What was analysed meanwhile may rest on the assumption that has just changed.
      Retract(session.findings, finding_count);
      for (; session.signatures.size() > signature_count; session.signatures.pop_back()) {
        session.instances.erase(session.signatures.back());
      }
    }
    const auto own = session.findings.begin() + static_cast<ptrdiff_t>(finding_count);
    instance_.findings.assign(own, session.findings.end());
    session.findings.erase(own, session.findings.end());
    DropRepeats(instance_.findings);
    instance_.needs_constant = c_.needs_constant;
    instance_.log = std::move(c_.log);
    instance_.has_effects = c_.oldest_changed == Context::kEverything;
    instance_.in_question = std::move(c_.in_question);
    instance_.has_unknown_branches = c_.unknown_branches > 0;
    instance_.is_guessing = session.is_guessing;
    instance_.in_progress = false;
  }

 private:
  bool RunBody(const Compound& closure, Terms arguments) {
    const Routine& routine = *closure.routine;
    AcceptArguments(c_, routine, arguments);
    for (size_t i = 0; i < arguments.size() && !routine.module->in_library(); ++i)
      ObserveParameter(c_, routine.function->header().parameters[i], arguments[i]);
    Frame frame = PushFrame(c_, closure, arguments);
    return Enter(c_, RunFrame(c_, frame));
  }

  // Makes the parameters, and the state on entry. Returns the closure and its arguments.
  Terms Receive(const Request& call, const Fingerprint& print) {
    const Context& caller = *c_.caller;
    std::map<ValueId, Dim> symbols;
    std::map<ValueId, ValueId> parameters;
    const auto restate = [&](const Dim& dim) { return Substitute(dim, symbols); };
    std::map<ValueId, ir::Type> types;
    for (const ObjectId id : print.objects()) {
      const Object& object = call.heap[id];
      if (object.kind == Object::Kind::kBuffer) types.emplace(object.data, object.DataType());
    }
    for (const ValueId value : InParameterOrder(caller.function, print.values())) {
      const ir::Type& type =
          types.contains(value) ? types.at(value) : caller.function.TypeOf(value);
      const ValueId parameter = parameters[value] =
          c_.builder().AddParameter(type.MapDims(restate), caller.function[value].name);
      if (!IsInteger(c_.function, parameter)) continue;
      symbols[value] = ir::SymbolFor(parameter);
      instance_.arguments[parameter] = call.Undisguised(value);
      if (caller.symbols.contains(value)) c_.symbols[parameter] = caller.symbols.at(value);
    }
    const auto receive_dim = [&](const Dim& dim) {
      return std::get<Dim>(instance_.leaves.emplace_back(restate(dim)));
    };
    const auto receive_scalar = [&](Scalar scalar) {
      instance_.leaves.emplace_back(scalar.constant);
      if (!scalar.constant) scalar.value = parameters.at(scalar.value);
      return scalar;
    };
    const auto receive_object = [&](ObjectId id) { return print.NumberOf(id); };
    Terms terms = call.Translate(c_, c_.state.heap,
                                 {.dim = receive_dim,
                                  .value = [&](ValueId value) { return parameters.at(value); },
                                  .scalar = receive_scalar,
                                  .object = receive_object});
    c_.next_object = instance_.object_count = print.objects().size();
    // The caller looks at its own doubts when it learns what was written. Loans need them here.
    for (ObjectId id = 0; id < c_.next_object; ++id) {
      if (c_[id].doubts.empty() || KeepsDoubts(c_, c_[id])) continue;
      Object object = c_[id];
      object.doubts.clear();
      c_.state.heap.Set(id, std::move(object));
    }
    for (const Condition& fact : call.facts) {
      c_.state.facts.Assume(fact.Substitute([&](const Symbol& s) { return restate(Dim(s)); }));
    }
    return terms;
  }

  // A buffer that passed through a loop unwritten need not be returned.
  void KeepUnwritten(const State& entry) {
    for (const auto& [id, original] : entry.heap.entries()) {
      if (original->kind != Object::Kind::kBuffer || c_.written.contains(id)) continue;
      Object buffer = *original;
      buffer.doubts = c_[id].doubts;
      c_.state.heap.Set(id, std::move(buffer));
    }
  }

  Fingerprint Describe(const State& state, const Parting& parting) const {
    Fingerprint print(c_.function, state.heap, parting.first_value, /*with_doubts=*/true);
    for (ObjectId id = 0; id < instance_.object_count; ++id) print.AddObject(id);
    print.Add(state.result);
    return print;
  }

  // Makes `state` the summary of the instance.
  void Publish(State state, const Parting& parting) {
    const Fingerprint print = Describe(state, parting);
    const auto is_visible = [&](const Symbol& symbol) { return print.Mentions(symbol); };
    const auto is_parameter = [&](const Symbol& symbol) {
      return ir::ValueFor(symbol) < parting.first_value;
    };
    instance_.results = print.values();
    instance_.learnt = state.facts.Since(parting.fact_count);
    std::erase_if(instance_.learnt,
                  [&](const Condition& fact) { return !fact.value.AllSymbols(is_visible); });
    instance_.kinds.clear();
    c_.function.result_types.clear();
    for (const ValueId value : instance_.results) {
      ir::Type type = c_.function.TypeOf(value);
      const auto is_public = [&](const Dim& size) { return size.AllSymbols(is_parameter); };
      c_.function.result_types.push_back(
          std::ranges::all_of(type.shape(), is_public) ? type : type.Erased());
      if (c_.symbols.contains(value)) instance_.kinds[value] = c_.symbols.at(value).kind;
    }
    instance_.written = {c_.written.begin(), c_.written.lower_bound(instance_.object_count)};
    instance_.exit = std::move(state);
  }

  void Conclude(const Parting& parting) {
    Publish(std::move(c_.state), parting);
    c_.builder().Yield(instance_.results, c_.function.result_types);
  }

  // Whether the body, given what was assumed of the recursive calls, does no more than that.
  bool Converges(const Parting& parting, bool returns) {
    if (!returns && !instance_.exit) return true;
    std::vector<Phi> phis;
    const State* assumed = instance_.exit ? &*instance_.exit : nullptr;
    State joined =
        Joiner(c_, parting, {Joiner::Side{assumed}, Joiner::Side{returns ? &c_.state : nullptr}},
               phis)
            .Join();
    // Only signs are assumed of a recursive call, since nothing else is checked to be inductive.
    const auto signs = [&](const State& state, const Fingerprint& print) {
      std::vector<bool> non_negative;
      for (const ValueId value : print.values()) {
        non_negative.push_back(IsInteger(c_.function, value) &&
                               state.facts.Proves(AtLeast(ir::SymbolFor(value), 0)));
      }
      return non_negative;
    };
    const Fingerprint after = Describe(joined, parting);
    const std::vector<bool> non_negative = signs(joined, after);
    const size_t written =
        std::distance(c_.written.begin(), c_.written.lower_bound(instance_.object_count));
    if (assumed != nullptr && written == instance_.written.size()) {
      const Fingerprint before = Describe(*assumed, parting);
      if (before.Whole() == after.Whole() && signs(*assumed, before) == non_negative) {
        std::vector<Phi> results;
        for (const ValueId value : after.values())
          results.push_back(*std::ranges::find(phis, value, &Phi::value));
        c_.builder().Yield(EmitSources(c_.builder(), results, 1), c_.function.result_types);
        return true;
      }
    }
    const std::vector<ValueId>& values = after.values();
    Publish(std::move(joined), parting);
    instance_.learnt.clear();
    for (size_t i = 0; i < values.size(); ++i) {
      if (non_negative[i]) instance_.learnt.push_back(AtLeast(ir::SymbolFor(values[i]), 0));
    }
    return false;
  }

  Instance& instance_;
  Context c_;
};

void ReportFindings(Context& c, const Instance& instance) {
  const std::string& name = c.session.program[instance.id].name();
  const Span at = c.site.span;
  for (Finding finding : instance.findings) {
    std::vector<std::string>& notes = finding.diagnostic.notes;
    const auto is_call = [](const std::string& note) {
      return absl::StrContains(note, "(), called from ");
    };
    if (c.site.node != nullptr && std::ranges::count_if(notes, is_call) < kMaxCallNotes) {
      const std::string caller = c.instance != nullptr ? c.function.name() + "()" : "the top level";
      notes.push_back(absl::StrCat("in ", name, "(), called from ", caller, " at ",
                                   at.source->name(), ":", at.position().line));
    }
    c.session.findings.push_back(std::move(finding));
  }
  c.needs_constant |= instance.needs_constant;
  c.log.callees.push_back(&instance);
  if (instance.has_effects || instance.in_progress) c.oldest_changed = Context::kEverything;
  c.unknown_branches += instance.has_unknown_branches ? 1 : 0;
  c.session.is_guessing |= instance.is_guessing;
}

// Emits the call, and does to the caller's state what the instance does to its own.
Term Apply(Context& c, const Instance& instance, const Request& call, const Fingerprint& print) {
  ReportFindings(c, instance);
  const ir::Function& callee = c.session.program[instance.id];
  const std::vector<ValueId> arguments = InParameterOrder(c.function, print.values());
  const std::vector<ValueId> results = c.builder().Call(instance.id, callee, arguments);
  if (!instance.exit) {
    // The optimizer takes every call to end, and would drop one that has no effect.
    if (instance.is_recursive && !instance.in_progress)
      c.builder().Check(c.builder().Bool(false),
                        {Code::kRecursion, "maximum recursion depth exceeded"});
    return {};
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (instance.in_question.contains(callee.parameters()[i]))
      c.LeaveOpen(call.Undisguised(arguments[i]));
  }

  std::map<ValueId, ValueId> values;
  std::map<ValueId, Dim> symbols;
  const auto bind = [&](ValueId inner, ValueId outer) {
    values[inner] = outer;
    if (IsInteger(callee, inner)) symbols[inner] = call.Undisguised(outer);
  };
  for (size_t i = 0; i < arguments.size(); ++i) bind(callee.parameters()[i], arguments[i]);
  for (size_t i = 0; i < results.size(); ++i) bind(instance.results[i], results[i]);
  for (const auto& [value, kind] : instance.kinds) c.symbols[values.at(value)].kind = kind;
  const auto restate = [&](const Condition& fact) -> std::optional<Condition> {
    if (!fact.value.AllSymbols(
            [&](const Symbol& s) { return symbols.contains(ir::ValueFor(s)); })) {
      return std::nullopt;
    }
    return fact.Substitute([&](const Symbol& symbol) { return symbols.at(ir::ValueFor(symbol)); });
  };
  for (const Condition& fact : instance.learnt) c.state.facts.Assume(*restate(fact));

  const auto import_object = [&](ObjectId id) {
    return id < instance.object_count ? print.objects()[id] : c.next_object++;
  };
  const Heap before = c.state.heap;
  Translator translator(instance.exit->heap, c.state.heap,
                        {.dim = [&](const Dim& dim) { return Substitute(dim, symbols); },
                         .value = [&](ValueId value) { return values.at(value); },
                         .object = import_object,
                         .implication = restate});
  std::vector<ObjectId> affected;
  for (ObjectId id = 0; id < instance.object_count; ++id) {
    const Object& after = instance.exit->heap[id];
    const bool is_as_it_was = !instance.written.contains(id) && after.doubts.empty() &&
                              after.kind == before[print.objects()[id]].kind &&
                              after.kind != Object::Kind::kCell;
    is_as_it_was ? translator.Skip(id, print.objects()[id]) : affected.push_back(id);
  }
  for (const ObjectId id : affected) {
    const ObjectId own = translator.TranslateObject(id);
    if (instance.written.contains(id)) {
      PlanLoans(c, before[own]);
      c.ResolveDoubts(before[own].doubts);
      c.written.insert(own);
      c.oldest_changed = std::min<int64_t>(c.oldest_changed, own);
    }
    // What was not written keeps the constants that generalizing the call took from it.
    const bool unchanged = !instance.written.contains(id) && c[own].kind == before[own].kind;
    Object object = unchanged && c[own].kind != Object::Kind::kCell ? before[own] : c[own];
    object.doubts = before[own].doubts;
    AddDoubts(c[own].doubts, object.doubts);
    c.state.heap.Set(own, std::move(object));
  }
  for (const ObjectId id : instance.written)
    ExpireLoans(c, print.objects()[id], print.objects(), before);
  return translator.Translate(instance.exit->result);
}

}  // namespace

Term CallInstance(Context& c, const Term& closure, const Terms& parameters) {
  if (!CheckArguments(c, *closure.As<Compound>()->routine, parameters)) return {};
  const Span definition = closure.As<Compound>()->routine->function->header().span;
  Terms terms = {closure};
  for (const Term& parameter : parameters) terms.push_back(Narrow(c, parameter));
  if (c.session.plan.loosened.Contains(definition)) LoosenLists(c, terms);
  Request call{.terms = std::move(terms), .heap = c.state.heap};
  std::optional<Fingerprint> described = call.Describe(c);
  const std::string outline = described->outline();
  const Context* ancestor = FindAncestor(c, outline);
  const bool is_recursive = ancestor != nullptr;
  if (!is_recursive && GivesUpRecursion(c, definition, call, *described)) {
    Unsupported(c, "a recursion whose arguments keep changing their form");
    return CallUnknown(c, {parameters});
  }
  if (is_recursive) {
    Generalize(c, *ancestor, call);
    described.emplace(call.Describe(c));
  }

  Fingerprint& print = *described;
  GatherFacts(c, print, is_recursive, call);
  for (const Condition& fact : call.facts) print.Add(fact);
  for (const ValueId value : print.values())
    print.AddDetail(static_cast<int>(c.SymbolKind({.id = static_cast<uint32_t>(value)})));
  print.AddDetail(c.session.is_guessing ? 1 : 0);
  print.AddDetail(IsTraced(c) ? 1 : 0);
  for (const ObjectId id : print.objects()) {
    if (KeepsDoubts(c, call.heap[id])) print.AddDetail(call.heap[id].doubts.empty() ? 0 : 1);
  }
  const std::string signature = print.Whole();

  Session& session = c.session;
  session.plan.steps += std::ssize(signature) / kSignatureBytesPerStep;
  if (std::ssize(session.instances) >= session.limits().instantiations &&
      !session.instances.contains(signature)) {
    return Fail(c, Code::kUnsupported,
                {"Gnomon cannot handle " +
                 session.limits().Exceeding(&Limits::instantiations, "signatures of functions")});
  }
  std::shared_ptr<Instance> instance = session.instances[signature];
  if (instance == nullptr) {
    const graph::Function::Header& header = closure.As<Compound>()->routine->function->header();
    // Every location is in the user's code, so a function of the library takes its first call's.
    const bool in_library = closure.As<Compound>()->routine->module->in_library();
    const Span span = in_library ? c.site.span : header.span;
    instance = session.instances[signature] = std::make_shared<Instance>(
        Instance{.id = session.program.Add(ir::Function(header.name, span)), .outline = outline});
    session.signatures.push_back(signature);
    Analysis(c, *instance).Run(call, print);
  } else if (instance->in_progress) {
    instance->is_recursive = true;
  }
  return Apply(c, *instance, call, print);
}

}  // namespace gnomon::infer
