// The intrinsics behind PyTorch: the way in and out of a tensor, and its promotion.

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/control.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/intrinsics.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using Args = const Terms&;

// detached(a): a view through which no derivative passes.
Term Detached(Context& c, const Term& term) {
  Array view = *term.As<Array>();
  if (!IsInexact(DTypeOf(c, term)) || view.part == Array::Part::kDetached) return term;
  if (!IsComplex(c[view.buffer].elements.dtype)) {
    view.part = Array::Part::kDetached;
    view.access = std::max(view.access, Array::Access::kView);
    return view;
  }
  Term copy = NewArray(c, c.builder().Map(ir::Formula::kStopGradient, {Read(c, term)}));
  CastDoubt(c, view, *copy.As<Array>());
  return copy;
}

// The mode has a cell only in a program that sets it. There it holds (the mode, the earlier ones).
Term RecordsGradients(Context& c) {
  if (c.session.cell_count == 0) return Bool(true);
  const std::optional<ObjectId> cell =
      CellOf(c.session, {c.session.world.Import("torch.autograd.grad_mode"), "_modes"});
  const Term modes = cell ? c[*cell].parts[0] : Term();
  if (modes.Is<Choice>()) return {};
  return modes.Is<Compound>() ? modes.As<Compound>()->parts[0] : Bool(true);
}

// elements(tensor): its array, which is detached under `no_grad`.
Term Elements(Context& c, const Term& tensor) {
  const Term array = ArrayInside(c, tensor);
  if (!array) return Fail(c, Code::kTypeMismatch, {"a tensor is needed here, not {}", {tensor}});
  const std::optional<bool> records = ConstantBool(RecordsGradients(c));
  if (!records) return NeedsConstant(c, "a mode of gradients");
  if (*records) return array;
  return DispatchAll(c, {array}, [&](const Terms& known) { return Detached(c, known[0]); });
}

// shares_buffer(tensor, other)
Term SharesBuffer(Context& c, Args args) {
  const Term a = Unwrapped(c, args[0]);
  const Term b = Unwrapped(c, args[1]);
  return Bool(a.Is<Array>() && b.Is<Array>() && a.As<Array>()->buffer == b.As<Array>()->buffer);
}

// Reading the library's variable costs an attempt, which only a program that may set it pays.
Term DefaultDType(Context& c) {
  const auto may_set = [](const Module& module) {
    return !module.in_library() && module.source() != nullptr &&
           absl::StrContains(module.source()->text(), "set_default_");
  };
  if (std::ranges::none_of(c.session.world.modules(), may_set)) return Atom(kF32);
  return GetItem(c, LibraryGlobal(c, "torch", "_default_dtype"), Int{0});
}

// Booleans, integers, floats, complex numbers.
int CategoryOf(DType dtype) {
  return dtype == kBool ? 0 : IsInteger(dtype) ? 1 : IsFloat(dtype) ? 2 : 3;
}

// Unlike in NumPy, an integer of any width gives way to a float of any width.
DType PromoteTypes(DType a, DType b) {
  if (IsInexact(a) == IsInexact(b)) return Promote(a, b);
  return IsInexact(a) ? a : b;
}

// Tensors with axes decide, then those without, then numbers; but a higher category always wins.
DType CommonDType(const Context& c, const Terms& operands, DType default_float) {
  const std::array defaults = {kBool, kI64, default_float, Promote(default_float, kC64)};
  std::array<std::optional<DType>, 3> by_rank;
  for (const Term& operand : operands) {
    const DType own = DTypeOf(c, operand);
    const auto* array = operand.As<Array>();
    const DType dtype = array != nullptr ? own : defaults[CategoryOf(own)];
    std::optional<DType>& slot = by_rank[array == nullptr ? 2 : array->rank() == 0 ? 1 : 0];
    slot = PromoteTypes(slot.value_or(dtype), dtype);
  }
  std::optional<DType> common;
  for (const std::optional<DType>& dtype : by_rank) {
    if (!dtype || (common && CategoryOf(*dtype) <= CategoryOf(*common))) continue;
    common = common && IsFloat(*common) ? Promote(*common, kC64) : *dtype;
  }
  return common.value_or(kBool);
}

Term Converted(Context& c, const Term& operand, DType dtype) {
  const auto* array = operand.As<Array>();
  if (array != nullptr && DTypeOf(c, operand) == dtype) return operand;
  const ValueId value = c.builder().Convert(Read(c, operand), dtype);
  if (array == nullptr) return NewScalar(c, value);
  return NewArray(c, value, LayoutOf(c[array->buffer], *array));
}

// promoted(to_float, operand...): the arrays of tensors, and numbers, in PyTorch's common dtype.
Term Promoted(Context& c, Args args) {
  return DispatchAll(c, {args.begin() + 1, args.end()}, [&](Terms operands) -> Term {
    for (Term& operand : operands) {
      if (IsNumeric(operand) && !operand.Is<Array>()) continue;
      if (!(operand = Elements(c, operand))) return {};
    }
    const auto is_float = [&](const Term& x) { return x.Is<Array>() && IsFloat(DTypeOf(c, x)); };
    operands.push_back(std::ranges::any_of(operands, is_float) ? Atom(kF32) : DefaultDType(c));
    return DispatchAll(c, operands, [&](Terms known) {
      const DType default_float = *known.back().As<DType>();
      known.pop_back();
      DType dtype = CommonDType(c, known, default_float);
      if (ConstantBool(args[0]) == true && !IsInexact(dtype)) dtype = default_float;
      for (Term& operand : known) operand = Converted(c, operand, dtype);
      return Tuple(std::move(known));
    });
  });
}

// distinct(pairs): those whose second part is an object that no earlier one has.
Term Distinct(Context& c, Args args) {
  std::set<ObjectId> seen;
  Terms pairs = *ElementsOf(c, args[0]);
  std::erase_if(pairs, [&](const Term& pair) {
    const auto* ref = pair.As<Compound>()->parts[1].As<Ref>();
    return ref != nullptr && !seen.insert(ref->id).second;
  });
  return Tuple(std::move(pairs));
}

// members(instance, class): the pairs of a name and a value for its attributes of that class.
Term Members(Context& c, Args args) {
  const Object* found = c.ObjectOf(args[0], Object::Kind::kInstance);
  if (found == nullptr) return Unsupported(c, "the members of such a module");
  const Object instance = *found;
  const auto is_member = [&](const Term& term) {
    const Object* object = c.ObjectOf(term, Object::Kind::kInstance);
    return object != nullptr && object->type->Inherits(*args[1].As<Class*>());
  };
  Terms pairs;
  for (size_t i = 0; i < instance.keys.size(); ++i) {
    const Term value = Narrow(c, instance.parts[i]);
    if (value.Is<Choice>() && std::ranges::any_of(value.As<Choice>()->members, is_member))
      return NeedsConstant(c, "a part of a module");
    if (is_member(value)) pairs.push_back(Tuple({instance.keys[i], value}));
  }
  return Tuple(std::move(pairs));
}

// unlisted_members(module): unknown if an attribute is, since that may be a part; or else `()`.
// What a host cannot bring over is never one.
Term UnlistedMembers(Context& c, Args args) {
  const Object* module = c.ObjectOf(args[0], Object::Kind::kInstance);
  const bool has_some = module != nullptr && c.session.world.options().host == nullptr &&
                        std::ranges::any_of(module->parts, &Term::is_unknown);
  return has_some ? Unknown() : Tuple({});
}

// call_layer(layer, name, x): `layer(x)`, where an error names the layer.
Term CallLayer(Context& c, Args args) {
  Findings& findings = c.session.findings;
  const size_t count = findings.size();
  const std::string kind = ClassOf(c, args[0])->name;
  Term result = Call(c, args[0], {{args[2]}});
  for (size_t i = count; i < findings.size(); ++i) {
    if (findings[i].kind != Finding::Kind::kError) continue;
    findings[i].diagnostic.notes.push_back(
        absl::StrCat("in layer ", ShowField(c, args[1]), " of the Sequential, `", kind, "`"));
  }
  return result;
}

// warn_of_pairs(prediction, target, difference), in a check.
Term WarnOfPairs(Context& c, Args args) {
  Diagnostic warning(Code::kSuspiciousBroadcast, c.site.span,
                     absl::StrCat("the loss broadcasts ", ShowField(c, args[0]), " and ",
                                  ShowField(c, args[1]), " to ", ShowField(c, args[2])));
  warning.severity = Severity::kWarning;
  warning.notes = {"help: `squeeze(-1)` the one with more axes, to pair the elements"};
  // This kind of finding is reported, and ends no path.
  c.session.findings.push_back({Finding::Kind::kUnsupported, std::move(warning)});
  return None();
}

constexpr Intrinsic kIntrinsics[] = {
    {"tensor", "n", [](Context& c, Args args) { return NewTensor(c, args[0]); }},
    {"is_tensor", "k", [](Context& c, Args args) { return Bool(bool(ArrayInside(c, args[0]))); }},
    {"elements", "k", [](Context& c, Args args) { return Elements(c, args[0]); }},
    // The array of a tensor whatever the mode of gradients is, and any other value as it is.
    {"unwrapped", "k", [](Context& c, Args args) { return Unwrapped(c, args[0]); }},
    {"detached", "a", [](Context& c, Args args) { return Detached(c, args[0]); }},
    {"shares_buffer", "kk", SharesBuffer},
    {"records_gradients", "",
     [](Context& c, Args) {
       const Term records = RecordsGradients(c);
       return records ? records : NeedsConstant(c, "a mode of gradients");
     }},
    {"default_dtype", "", [](Context& c, Args) { return DefaultDType(c); }},
    {"promoted", "k*", Promoted},
    {"distinct", "p", Distinct},
    {"members", "ky", Members},
    {"unlisted_members", "k", UnlistedMembers},
    {"call_layer", "kkt", CallLayer},
    {"warn_of_pairs", "kkk", WarnOfPairs},
    {"is_unknown", "t",
     [](Context& c, Args args) {
       return Bool(args[0].is_unknown() || c.ObjectOf(args[0], Object::Kind::kUnknown) != nullptr);
     }},
    // note_effect(result): the call is made for what it does to gradients, which no term holds.
    {"note_effect", "t",
     [](Context& c, Args args) {
       c.oldest_changed = Context::kEverything;
       return args[0];
     }},
    // Whether the program is only checked, so that of a result nothing but its type matters.
    {"only_checks", "", [](Context& c, Args) { return Bool(c.session.world.options().checks); }},
};

}  // namespace

std::span<const Intrinsic> TensorIntrinsics() { return kIntrinsics; }

}  // namespace gnomon::infer
