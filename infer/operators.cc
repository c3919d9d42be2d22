#include "gnomon/infer/operators.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/class_attributes.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/loans.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/schema.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/ufuncs.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using graph::Operator;

bool IsComparison(Operator operation) {
  return operation >= Operator::kEqual && operation <= Operator::kGreaterEqual;
}

// The special method, without its underscores.
std::string_view StemOf(Operator operation) {
  constexpr std::string_view kStems[] = {
      "add",    "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "lshift",
      "rshift", "and", "or",  "xor",     "eq",       "ne",  "lt",  "le",     "gt",
      "ge",     "",    "",    "",        "",         "neg", "pos", "invert"};
  return kStems[static_cast<int>(operation)];
}

std::string ReflectionOf(Operator operation) {
  if (!IsComparison(operation)) return absl::StrCat("__r", StemOf(operation), "__");
  constexpr std::string_view kMirrors[] = {"__eq__", "__ne__", "__gt__",
                                           "__ge__", "__lt__", "__le__"};
  return std::string(kMirrors[static_cast<int>(operation) - static_cast<int>(Operator::kEqual)]);
}

Term Identical(Context& c, const Term& a, const Term& b) {
  if (a.Is<Compound>() && b.Is<Compound>() && ArrayInside(c, a) && ArrayInside(c, b))
    return Binary(c, Operator::kIs, ArrayInside(c, a), ArrayInside(c, b));
  const auto object_of = [](const Term& t) {
    return t.Is<Ref>() ? t.As<Ref>()->id : t.As<Array>()->buffer;
  };
  if ((a.Is<Ref>() && b.Is<Ref>()) || (a.Is<Array>() && b.Is<Array>())) {
    if (object_of(a) != object_of(b)) {
      if (IsLoan(c[object_of(a)]) || IsLoan(c[object_of(b)]))
        return IsSameElement(c, c[object_of(a)], c[object_of(b)]);
      if (!c[object_of(a)].doubts.empty()) c.ResolveDoubts(c[object_of(b)].doubts);
      return Bool(false);
    }
    const auto is_view = [](const Term& t) {
      return t.Is<Array>() && t.As<Array>()->access != Array::Access::kOwner;
    };
    if (!is_view(a) && !is_view(b)) return Bool(true);
    return a.IsSameAs(b) ? Bool(true) : Unsupported(c, "`is` on two views of one array");
  }
  if (a.Is<Atom>() || b.Is<Atom>()) return Bool(a.Is<Atom>() && b.Is<Atom>() && StaticEquals(a, b));
  if (ClassOf(c, a) != ClassOf(c, b)) return Bool(false);
  if (a.IsSameAs(b)) return Bool(true);
  if (a.Is<Scalar>() && DTypeOf(c, a) == kBool) return Binary(c, Operator::kEqual, a, b);
  // The members of an enum are told apart by their one part.
  const Compound* record = a.As(Compound::Form::kRecord);
  if (record != nullptr && record->parts.size() == 1 && record->parts[0].Is<Int>())
    return Binary(c, Operator::kEqual, record->parts[0], b.As<Compound>()->parts[0]);
  if (record != nullptr && record->type->Find("__interned__"))
    return Binary(c, Operator::kEqual, a, b);
  // What differs is not identical. Of what is equal, only functions are known to be.
  if (IsStatic(a) && IsStatic(b) && !a.Is<Scalar>()) {
    if (!StaticEquals(a, b)) return Bool(false);
    if (a.As(Compound::Form::kClosure) != nullptr) return Bool(true);
  }
  if (a.Is<Compound>() && b.Is<Compound>() &&
      a.As<Compound>()->routine != b.As<Compound>()->routine)
    return Bool(false);
  return Unsupported(c, "`is` on such values");
}

Term NumPyBinary(Context& c, Operator operation, const Term& left, const Term& right) {
  if (operation == Operator::kMatMul) return MatMul(c, left, right);
  // NumPy takes `a ** 2` for `square(a)`, whose dtype differs for booleans.
  if (operation == Operator::kPower && left.Is<Array>() && DTypeOf(c, left) == kBool &&
      right.Is<Int>() && ConstantInt(right) == 2) {
    return CallLibrary(c, "numpy", "square", {left});
  }
  const auto [formula, swaps] = *FormulaFor(operation);
  return Ufunc(c, formula, swaps ? Terms{right, left} : Terms{left, right});
}

// Calls a special method, or goes on to `otherwise` if there is none or it declines.
Term Try(Context& c, const Term& self, const std::string& name, const Term& other,
         absl::FunctionRef<Term()> otherwise) {
  const Term method = SpecialMethod(c, self, name);
  if (!method) return otherwise();
  GNOMON_LET(result, Call(c, method, {{other}}));
  const auto declines = [](const Term& term) { return term.Is(Singleton::kNotImplemented); };
  if (result.Is<Choice>() && std::ranges::none_of(result.As<Choice>()->members, declines))
    return result;
  if (result.Is<Boxed>()) return result;
  return Dispatch(c, result,
                  [&](const Term& known) { return declines(known) ? otherwise() : known; });
}

// The class of an instance that the program defines, or null.
const Class* ProgramClassOf(const Context& c, const Term& term) {
  const Object* instance = c.ObjectOf(term, Object::Kind::kInstance);
  return instance == nullptr || instance->type->in_library ? nullptr : instance->type;
}

bool HasAny(Context& c, const Class& type, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(
      names, [&](std::string_view name) { return bool(ClassAttribute(c, type, name)); });
}

// Whether NumPy may convert the instance to an array, or call its method on each element.
bool IsOpenToNumPy(Context& c, const Term& instance, const Term& array, std::string_view method) {
  const Class* type = ProgramClassOf(c, instance);
  if (type == nullptr || !IsNumeric(array) || IsPythonNumber(array)) return false;
  return HasAny(c, *type, {"__array__", "__array_ufunc__", "__len__"}) ||
         (array.Is<Array>() && HasAny(c, *type, {method}));
}

Term ByMethods(Context& c, Operator operation, const Term& left, const Term& right) {
  const std::string direct = absl::StrCat("__", StemOf(operation), "__");
  const std::string reflected = ReflectionOf(operation);
  const auto last_resort = [&]() -> Term {
    if (IsOpenToNumPy(c, left, right, direct)) return Unsupported(c, "an array of objects");
    if (operation == Operator::kEqual) return Identical(c, left, right);
    if (operation != Operator::kNotEqual) {
      if (MayLackMethod(c, right, reflected)) return LackMethod(c, right, reflected, {});
      return LackMethod(c, left, direct,
                        {absl::StrCat("`", SpellingOf(operation), "` does not take {} and {}"),
                         {Text(ClassOf(c, left)->name), Text(ClassOf(c, right)->name)}});
    }
    GNOMON_LET(equal, ByMethods(c, Operator::kEqual, left, right));
    return Not(c, Truth(c, equal));
  };

  const Class* a = ClassOf(c, left);
  const Class* b = ClassOf(c, right);
  if (a != b && b->Inherits(a) &&
      (IsComparison(operation) || !b->Find(reflected).IsSameAs(a->Find(reflected)))) {
    return Try(c, right, reflected, left, [&] { return Try(c, left, direct, right, last_resort); });
  }
  return Try(c, left, direct, right, [&] {
    return a == b && !IsComparison(operation) ? last_resort()
                                              : Try(c, right, reflected, left, last_resort);
  });
}

Term KnownBinary(Context& c, Operator operation, const Term& left, const Term& right) {
  if (operation == Operator::kIs) return Identical(c, left, right);
  if (IsNumeric(left) && IsNumeric(right)) {
    if (!IsPythonNumber(left) || !IsPythonNumber(right))
      return NumPyBinary(c, operation, left, right);
    Term result = PythonBinary(c, operation, left, right);
    if (!result.Is(Singleton::kNotImplemented)) return result;
  }
  const bool are_alike_atoms =
      left.Is<Atom>() && right.Is<Atom>() && left.As<Atom>()->index() == right.As<Atom>()->index();
  if (are_alike_atoms && (operation == Operator::kEqual || operation == Operator::kNotEqual)) {
    return Bool(StaticEquals(left, right) == (operation == Operator::kEqual));
  }
  // Next to an array, a list or a tuple is an array too.
  for (const auto& [array, other] : {std::pair(left, right), std::pair(right, left)}) {
    const bool converts =
        array.Is<Array>() || (IsNumeric(array) && !IsPythonNumber(array) &&
                              (operation != Operator::kMultiply || IsInexact(DTypeOf(c, array))));
    if (!converts || IsNumeric(other) || !LengthOf(c, other) || other.Is<std::string>()) continue;
    GNOMON_LET(converted, CallLibrary(c, "numpy", "asarray", {other}));
    return array.IsSameAs(left) ? Binary(c, operation, left, converted)
                                : Binary(c, operation, converted, right);
  }
  if (ArrayInside(c, left) || ArrayInside(c, right)) return ByMethods(c, operation, left, right);
  if ((left.Is<Array>() || right.Is<Array>()) &&
      (operation == Operator::kEqual || operation == Operator::kNotEqual)) {
    if (!left.is_none() && !right.is_none())
      return Unsupported(c, "a comparison of an array with an object");
    const Term& array = left.is_none() ? right : left;
    const Term outcome = Bool(operation == Operator::kNotEqual);
    return NewResult(c, c.builder().Broadcast(Read(c, outcome), ShapeOf(array)));
  }
  // NumPy compares one of its numbers with a string as it would two arrays.
  for (const auto& [number, other] : {std::pair(left, right), std::pair(right, left)}) {
    const bool compares = operation == Operator::kEqual || operation == Operator::kNotEqual;
    if (compares && IsNumeric(number) && !IsPythonNumber(number) && other.Is<std::string>()) {
      return Scalar{.dtype = kBool, .constant = Number::Of(operation == Operator::kNotEqual)};
    }
  }
  // NumPy gives way only to a class that asks for it. Else it passes on Python numbers.
  const Class* type = ProgramClassOf(c, right);
  if (type != nullptr && IsNumeric(left) && !IsPythonNumber(left)) {
    const Term hook = ClassAttribute(c, *type, "__array_ufunc__");
    if (hook ? hook.is_none() : HasAny(c, *type, {"__array_priority__"})) {
      return ByMethods(c, operation, left, right);
    }
    if (IsOpenToNumPy(c, right, left, ReflectionOf(operation)))
      return Unsupported(c, "an array of objects");
    if (!left.Is<Array>()) return ByMethods(c, operation, ToPythonNumber(c, Read(c, left)), right);
  }
  return ByMethods(c, operation, left, right);
}

// Whether every form of the term is an instance of the program's that lacks the method.
bool AllInstancesLack(Context& c, const Term& term, const std::string& method) {
  const auto lacks = [&](const Class* type) {
    return type != nullptr && !type->in_library && !ClassAttribute(c, *type, method);
  };
  if (const auto* choice = term.As<Choice>()) {
    return std::ranges::all_of(choice->members, [&](const Term& member) {
      return !member || AllInstancesLack(c, member, method);
    });
  }
  const auto* boxed = term.As<Boxed>();
  if (boxed == nullptr) return lacks(ProgramClassOf(c, term));
  return std::ranges::all_of(boxed->schema->members, [&](const Schema::Entry& entry) {
    return lacks(entry.member.object.type);
  });
}

// Where only the left operand's method can apply, it is given the right one with all its forms.
// Else `a + b` on two trees would be interpreted for each pair of their classes.
Term BinaryOnKnownLeft(Context& c, Operator operation, const Term& left, const Term& right) {
  const auto direct = [&] { return absl::StrCat("__", StemOf(operation), "__"); };
  if (IsIndirect(c, right) && !IsComparison(operation) && operation != Operator::kIs &&
      ProgramClassOf(c, left) != nullptr && SpecialMethod(c, left, direct()) &&
      AllInstancesLack(c, right, ReflectionOf(operation))) {
    return Try(c, left, direct(), right, [&] {
      return Fail(
          c, Code::kTypeMismatch,
          {absl::StrCat("`", SpellingOf(operation), "` does not take {} and {}"), {left, right}});
    });
  }
  return DispatchAll(c, {left, right}, [&](const Terms& both) {
    return KnownBinary(c, operation, both[0], both[1]);
  });
}

Term KnownTruth(Context& c, const Term& term) {
  if (const auto* integer = term.As<Int>()) return Test(c, NotEqual(integer->value, 0));
  if (IsNumeric(term)) {
    if (IsPythonNumber(term) && DTypeOf(c, term) == kBool) return term;
    const Phrase phrase{"the truth of {} is ambiguous; use `.any()` or `.all()`", {term}};
    if (!Require(c, Equal(Product(ShapeOf(term)), 1), Code::kBadValue, phrase)) return {};
    return ToPythonNumber(c, c.builder().Convert(c.builder().Reshape(Read(c, term), {}), kBool));
  }
  if (const std::optional<Dim> length = LengthOf(c, term)) return Test(c, NotEqual(*length, 0));
  if (term.Is<Atom>()) return Bool(!term.is_none());
  for (const char* name : {"__bool__", "__len__"}) {
    const Term method = SpecialMethod(c, term, name);
    if (!method) continue;
    GNOMON_LET(result, Call(c, method, {}));
    return Truth(c, result);
  }
  return Bool(true);
}

}  // namespace

Term Unary(Context& c, Operator operation, const Term& operand) {
  if (operation == Operator::kNot) return Not(c, Truth(c, operand));
  return DispatchAll(c, {operand}, [&](const Terms& known) -> Term {
    const Term& x = known[0];
    if (IsPythonNumber(x)) {
      Term result = PythonUnary(c, operation, x);
      if (!result.Is(Singleton::kNotImplemented)) return result;
    } else if (IsNumeric(x)) {
      if (operation != Operator::kPlus) return Ufunc(c, FormulaFor(operation)->formula, known);
      return CallLibrary(c, "numpy", "positive", known);
    }
    const std::string name = absl::StrCat("__", StemOf(operation), "__");
    if (const Term method = SpecialMethod(c, x, name)) return Call(c, method, {});
    return LackMethod(c, x, name,
                      {absl::StrCat("`", SpellingOf(operation), "` does not take {}"),
                       {Text(ClassOf(c, x)->name)}});
  });
}

Term Binary(Context& c, Operator operation, const Term& left, const Term& right) {
  if (operation == Operator::kIsNot) return Not(c, Binary(c, Operator::kIs, left, right));
  if (operation == Operator::kNotIn) return Not(c, Binary(c, Operator::kIn, left, right));
  if (operation == Operator::kIn) {
    GNOMON_LET(found, CallLibrary(c, "builtins", "_contains", {right, left}));
    return Truth(c, found);
  }
  if (right.is_unknown()) return right;
  return Dispatch(c, left,
                  [&](const Term& known) { return BinaryOnKnownLeft(c, operation, known, right); });
}

Term InPlace(Context& c, Operator operation, const Term& left, const Term& right) {
  return Dispatch(c, left, [&](const Term& target) -> Term {
    if (target.Is<Array>()) {
      GNOMON_LET(result, Binary(c, operation, target, right));
      GNOMON_LET(stored, DispatchAll(c, {result}, [&](const Terms& known) -> Term {
                   if (!IsNumeric(known[0]))
                     return Unsupported(c, "this operand of an in-place operator");
                   return StoreResult(c, *target.As<Array>(), known[0]) ? None() : Term();
                 }));
      return target;
    }
    const auto rebind = [&] { return Binary(c, operation, target, right); };
    if (IsNumeric(target) || target.is_unknown()) return rebind();
    return Try(c, target, absl::StrCat("__i", StemOf(operation), "__"), right, rebind);
  });
}

Term Truth(Context& c, const Term& term) {
  return DispatchAll(c, {term}, [&](const Terms& known) { return KnownTruth(c, known[0]); });
}

}  // namespace gnomon::infer
