// The intrinsics behind Python's builtins.

#include <algorithm>
#include <set>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/attributes.h"
#include "gnomon/infer/boundary.h"
#include "gnomon/infer/breakpoint.h"
#include "gnomon/infer/class_attributes.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/dependence.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/indexing.h"
#include "gnomon/infer/instance.h"
#include "gnomon/infer/intrinsics.h"
#include "gnomon/infer/loans.h"
#include "gnomon/infer/managers.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/operators.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/strings.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using Form = Compound::Form;
using Args = const Terms&;

// Each element costs a term and, in a loop, a pass over the body.
constexpr int64_t kMaxUnrolled = 1 << 16;

Terms Rest(Args args, ptrdiff_t first) { return {args.begin() + first, args.end()}; }
Class* ClassArgument(const Term& term) { return *term.As<Class*>(); }
const Object& ObjectArgument(const Context& c, const Term& term) { return c[term.As<Ref>()->id]; }

// require(condition, code, phrase, field...)
Term RequireThat(Context& c, Args args) {
  const std::optional<Code> code = CodeNamed(StringArgument(args[1]));
  CHECK(code.has_value()) << "there is no code " << StringArgument(args[1]);
  GNOMON_LET(condition, Truth(c, args[0]));
  if (ConstantBool(condition) == true) return None();
  return Require(c, condition, *code, {StringArgument(args[2]), Rest(args, 3)}) ? None() : Term();
}

Term Print(Context& c, Args args) {
  if (!IsString(args[0])) return Fail(c, Code::kTypeMismatch, {"{} is not a string", args});
  Phrase phrase = AsPhrase(args[0]);
  World& world = c.session.world;
  if (!world.options().checks && std::ranges::any_of(phrase.fields, &Term::Is<Array>) &&
      TopLevelCalls(world, "set_printoptions")) {
    return Unsupported(c, "printing an array after `set_printoptions`");
  }
  c.oldest_changed = Context::kEverything;
  ir::Node node{.op = ir::Op::kPrint, .attribute = ir::Message{.text = std::move(phrase.text)}};
  for (const Term& field : phrase.fields) node.operands.push_back(Read(c, field));
  c.builder().Append(std::move(node));
  return None();
}

// The characters of a string, as a tuple.
Term Characters(Context& /*c*/, Args args) {
  std::vector<std::string> letters;
  for (const char byte : StringArgument(args[0])) {
    if ((byte & 0xC0) != 0x80 || letters.empty()) letters.emplace_back();
    letters.back() += byte;
  }
  Terms parts;
  for (std::string& letter : letters) parts.push_back(Text(std::move(letter)));
  return Tuple(std::move(parts));
}

// find_text(text, part): the position in characters, or -1.
Term FindText(Context& /*c*/, Args args) {
  const std::string_view text = StringArgument(args[0]);
  const size_t at = text.find(StringArgument(args[1]));
  if (at == std::string_view::npos) return Int{-1};
  return Int{CountCodePoints(text.substr(0, at))};
}

// join_strings(separator, parts)
Term JoinStrings(Context& c, Args args) {
  Term text = Text("");
  Term separator = text;
  for (const Term& part : Terms(*ElementsOf(c, args[1]))) {
    text = DispatchAll(c, {text, separator, part}, [&](const Terms& known) {
      const auto other = std::ranges::find_if_not(known, IsString);
      if (other == known.end()) return Concatenate(Concatenate(known[0], known[1]), known[2]);
      if (other->As(Form::kRecord) != nullptr) return Unsupported(c, "this object as a string");
      return Fail(c, Code::kTypeMismatch, {"{} is not a string", {Text(TypeName(c, *other))}});
    });
    if (!text) return {};
    separator = args[0];
  }
  return text;
}

// For a string of one character.
Term CodePoint(Context& /*c*/, Args args) {
  const std::string& bytes = StringArgument(args[0]);
  int64_t code = bytes[0] & (bytes.size() == 1 ? 0x7F : 0x7F >> bytes.size());
  for (const char byte : bytes.substr(1)) code = code << 6 | (byte & 0x3F);
  return Int{code};
}

Term Character(Context& /*c*/, Args args) {
  const int64_t code = IntArgument(args[0]).offset();
  const int more = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
  std::string bytes(1, static_cast<char>((more == 0 ? 0 : 0xFF80 >> more) | code >> (6 * more)));
  for (int i = more - 1; i >= 0; --i) bytes += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
  return Text(std::move(bytes));
}

// Those of an instance that may have a value, or None for what is no instance.
Term AttributeNames(Context& c, Args args) {
  const Object* instance = c.ObjectOf(args[0], Object::Kind::kInstance);
  if (instance == nullptr) return None();
  Terms names;
  for (size_t i = 0; i < instance->keys.size(); ++i) {
    const auto is_unbound = [](const Term& term) { return term.Is(Singleton::kUnbound); };
    const auto* choice = instance->parts[i].As<Choice>();
    if (choice != nullptr && std::ranges::any_of(choice->members, is_unbound)) {
      return Unsupported(c, "all the attributes of an object that has some on some paths only");
    }
    if (!is_unbound(instance->parts[i])) names.push_back(instance->keys[i]);
  }
  return Tuple(std::move(names));
}

// Whether the two are known to be one object. Containers ask this before they ask `==`.
Term IsSame(Context& c, Args args) {
  const auto owns = [](const Term& term) {
    return term.Is<Array>() && term.As<Array>()->access == Array::Access::kOwner;
  };
  if (args[0].IsSameAs(args[1]) && !args[0].is_unknown()) return Bool(true);
  if (args[0].Is<Ref>() && args[1].Is<Ref>())
    return Bool(args[0].As<Ref>()->id == args[1].As<Ref>()->id);
  return owns(args[0]) && owns(args[1]) ? Binary(c, graph::Operator::kIs, args[0], args[1])
                                        : Bool(false);
}

// Calls `__next__`. A `StopIteration` from anywhere but its own body would have to be caught.
Term Advance(Context& c, Args args) {
  const Findings& findings = c.session.findings;
  const ptrdiff_t count = std::ssize(findings);
  const State before = c.state;
  Term element = CallMethod(c, args[0], "__next__", {});
  const auto stops = [](const Finding& finding) {
    return finding.diagnostic.message.starts_with("StopIteration");
  };
  if (std::none_of(findings.begin() + count, findings.end(), stops)) return element;
  c.state = before;
  Unsupported(c, "a `__next__` that passes on the `StopIteration` of another function");
  return CallUnknown(c, {args});
}

// Runs a generator before its elements are due, which shows unless it changes nothing.
Term CollectAhead(Context& c, Args args) {
  const ObjectId first_own = c.next_object;
  std::set<ObjectId> written = std::exchange(c.written, {});
  const State before = c.state;
  Term list = Collect(c, args[0]);
  const bool has_effect = std::ranges::any_of(c.written, [&](ObjectId id) {
    return id < first_own && before.heap.Contains(id) &&
           before.heap[id].kind != Object::Kind::kGenerator;
  });
  c.written.merge(written);
  if (list && !has_effect) return list;
  if (!list) c.state = before;
  return Unsupported(c, "a second generator in step that has side effects or no end");
}

// tuple(elements), or tuple(elements, class) for a subclass too.
Term MakeTuple(Context& c, Args args) {
  Class* type = args.size() > 1 ? ClassArgument(args[1]) : nullptr;
  if (type != nullptr && type->in_library && type->name == "tuple") type = nullptr;
  return Compound{Form::kTuple, *ElementsOf(c, args[0]), type};
}

// For a dict or an instance.
Term ListOf(Context& c, const Term& term, Terms Object::* list) {
  return term.Is<Ref>() ? Tuple(ObjectArgument(c, term).*list)
                        : Unsupported(c, "a method on a value of another class");
}

Term RemoveEntry(Context& c, Args args) {
  Object dict = ObjectArgument(c, args[0]);
  dict.keys.erase(dict.keys.begin() + IntArgument(args[1]).offset());
  dict.parts.erase(dict.parts.begin() + IntArgument(args[1]).offset());
  c.Mutate(args[0].As<Ref>()->id, std::move(dict));
  return None();
}

// subclass(base, name)
Term Subclass(Context& c, Args args) {
  Class* type = c.session.world.NewClass();
  *type = {
      .name = StringArgument(args[1]), .span = c.site.span, .order = ClassArgument(args[0])->order};
  type->order.insert(type->order.begin(), type);
  return Atom(type);
}

// define(class, name, value), for a class that is still being made.
Term Define(Context& c, Args args) {
  if (!IsStatic(args[2])) return Unsupported(c, "a class made from values known only at run time");
  Class* type = ClassArgument(args[0]);
  const std::string& name = StringArgument(args[1]);
  if (type->attributes[name].Is<Ref>()) return StoreClassAttribute(c, type, name, args[2]);
  type->attributes[name] = args[2];
  return None();
}

Term Extremum(Context& c, Args args, Dim::Atom::Kind kind) {
  return Int{c.state.facts.Simplify(Combine(kind, IntArgument(args[0]), IntArgument(args[1])))};
}

constexpr Intrinsic kIntrinsics[] = {
    // Failing.
    {"require", "tss*", RequireThat},
    {"unsupported", "s*",
     [](Context& c, Args args) {
       Unsupported(c, StringArgument(args[0]));
       return CallUnknown(c, {args});
     }},
    // Asks for the loop around to be unrolled, if it can be.
    {"needs_constant", "s",
     [](Context& c, Args args) { return NeedsConstant(c, StringArgument(args[0])); }},

    // Classes and objects.
    {"type", "k",
     [](Context& c, Args args) -> Term {
       Class* type = ClassOf(c, args[0]);
       const bool is_foreign = type->in_library && type->name == "_Foreign";
       return is_foreign ? CallMethod(c, args[0], "refuse", {}) : Atom(type);
     }},
    {"inherits", "yy",
     [](Context&, Args args) {
       return Bool(ClassArgument(args[0])->Inherits(ClassArgument(args[1])));
     }},
    {"class_defines", "ys",
     [](Context&, Args args) {
       return Bool(ClassArgument(args[0])->attributes.contains(StringArgument(args[1])));
     }},
    {"class_has", "ys",
     [](Context& c, Args args) {
       return Bool(
           static_cast<bool>(ClassAttribute(c, *ClassArgument(args[0]), StringArgument(args[1]))));
     }},
    {"class_may_lack", "ys",
     [](Context&, Args args) {
       return Bool(MayLack(*ClassArgument(args[0]), StringArgument(args[1])));
     }},
    // The attribute as it is stored, even if it is a descriptor.
    {"class_attribute", "ys",
     [](Context& c, Args args) {
       const Term attribute = ClassAttribute(c, *ClassArgument(args[0]), StringArgument(args[1]));
       return attribute ? attribute : Unsupported(c, "a class that is put together so");
     }},
    {"is_from_library", "y",
     [](Context&, Args args) { return Bool(ClassArgument(args[0])->in_library); }},
    // lack_method(value, name, phrase with a field for the value)
    {"lack_method", "kss",
     [](Context& c, Args args) {
       return LackMethod(c, args[0], StringArgument(args[1]), {StringArgument(args[2]), {args[0]}});
     }},
    {"is_boxed", "t",
     [](Context&, Args args) {
       const auto* choice = args[0].As<Choice>();
       return Bool(choice == nullptr ? args[0].Is<Boxed>()
                                     : std::ranges::any_of(choice->members, &Term::Is<Boxed>));
     }},
    {"subclass", "ys", Subclass},
    {"define", "ysk", Define},
    {"undefine", "ys",
     [](Context&, Args args) {
       ClassArgument(args[0])->attributes.erase(StringArgument(args[1]));
       return None();
     }},
    {"instance", "y",
     [](Context& c, Args args) -> Term {
       return Ref{c.Allocate({.kind = Object::Kind::kInstance, .type = ClassArgument(args[0])})};
     }},
    {"record", "y*",
     [](Context&, Args args) -> Term {
       return Compound{Form::kRecord, Rest(args, 1), ClassArgument(args[0])};
     }},
    {"part", "kc",
     [](Context& c, Args args) {
       const auto* whole = args[0].As<Compound>();
       const size_t position = IntArgument(args[1]).offset();
       // A program can take a method from its class and give it anything for `self`.
       if (whole == nullptr || position >= whole->parts.size())
         return Unsupported(c, "a method on a value of another class");
       return whole->parts[position];
     }},
    {"bind", "tt", [](Context&, Args args) -> Term { return Compound{Form::kMethod, args}; }},
    {"get_attribute", "ts",
     [](Context& c, Args args) { return GetAttribute(c, args[0], StringArgument(args[1])); }},
    {"has_attribute", "ts",
     [](Context& c, Args args) { return HasAttribute(c, args[0], StringArgument(args[1])); }},
    // attribute_or(value, name, function): `function(value)` stands in for an absent attribute.
    {"attribute_or", "tst",
     [](Context& c, Args args) {
       return GetAttributeOr(c, args[0], StringArgument(args[1]),
                             [&](const Term& known) { return Call(c, args[2], {{known}}); });
     }},
    {"delete_attribute", "ts",
     [](Context& c, Args args) {
       return SetAttribute(c, args[0], StringArgument(args[1]), Unbound());
     }},
    {"assign_attribute", "kst",
     [](Context& c, Args args) {
       return AssignAttribute(c, args[0], StringArgument(args[1]), args[2]);
     }},
    {"attribute_names", "k", AttributeNames},
    {"is_same", "kk", IsSame},
    {"set_attribute", "tst",
     [](Context& c, Args args) {
       return SetAttribute(c, args[0], StringArgument(args[1]), args[2]);
     }},
    {"store_attribute", "kst",
     [](Context& c, Args args) {
       return StoreAttribute(c, args[0], StringArgument(args[1]), args[2]);
     }},
    {"is_constant", "t",
     [](Context&, Args args) { return Bool(IsStatic(args[0]) && !args[0].is_unknown()); }},
    // Calls `f(x)` on each form of `x` in turn, so that what `f` tests of it is a constant.
    {"dispatch", "tk*", [](Context& c, Args args) { return Call(c, args[0], {Rest(args, 1)}); }},
    {"call_site", "", [](Context& c, Args) -> Term { return Int{c.site.span.begin}; }},
    // Calls a function of the library, with all its parameters, as the user's are called: it is
    // analysed once for each signature. It must not fail, since it does not know who called it.
    {"call_outlined", "k*",
     [](Context& c, Args args) { return CallInstance(c, args[0], Rest(args, 1)); }},
    {"collect_ahead", "k", CollectAhead},
    {"advance", "k", Advance},
    {"run_to_yield", "k", [](Context& c, Args args) { return RunToYield(c, args[0]); }},
    {"run_from_yield", "k", [](Context& c, Args args) { return RunFromYield(c, args[0]); }},
    {"ellipsis", "", [](Context&, Args) -> Term { return Singleton::kEllipsis; }},
    {"not_implemented", "", [](Context&, Args) -> Term { return Singleton::kNotImplemented; }},

    // Containers. `length` gives None for what is not a built-in one.
    {"length", "k",
     [](Context& c, Args args) -> Term {
       const std::optional<Dim> length = LengthOf(c, args[0]);
       return length ? Int{*length} : None();
     }},
    {"has_elements", "k",
     [](Context& c, Args args) { return Bool(ElementsOf(c, args[0]) != nullptr); }},
    {"tuple", "p*", MakeTuple},
    // The integers below a constant, as a tuple: a loop over it is unrolled.
    {"unrolled", "c",
     [](Context& c, Args args) {
       if (IntArgument(args[0]).offset() > kMaxUnrolled)
         return Unsupported(c, "a tuple or a string of this length");
       Shape indices;
       for (int64_t i = 0; i < IntArgument(args[0]).offset(); ++i) indices.emplace_back(i);
       return TupleOfSizes(indices);
     }},
    {"append", "lt", [](Context& c, Args args) { return Append(c, args[0], args[1]); }},
    {"loosen", "l*", [](Context& c, Args args) { return Loosen(c, args[0], Rest(args, 1)); }},
    {"tabulate_rows", "t",
     [](Context& c, Args args) {
       TabulateRows(c, args[0]);
       return args[0];
     }},
    {"truncate", "li",
     [](Context& c, Args args) { return Truncate(c, args[0], IntArgument(args[1])); }},
    {"keys", "k", [](Context& c, Args args) { return ListOf(c, args[0], &Object::keys); }},
    {"values", "k", [](Context& c, Args args) { return ListOf(c, args[0], &Object::parts); }},
    {"find_key", "mk",
     [](Context& c, Args args) { return FindKey(c, ObjectArgument(c, args[0]), args[1]); }},
    {"remove_entry", "mc", RemoveEntry},
    {"hashes_keys", "", [](Context& c, Args) { return Bool(c.session.plan.hashes_keys); }},
    {"range", "iii", [](Context&, Args args) -> Term { return Compound{Form::kRange, args}; }},
    {"slice", "ttt", [](Context&, Args args) -> Term { return Compound{Form::kSlice, args}; }},
    {"resolve_slice", "ki",
     [](Context& c, Args args) {
       return ResolveSlice(c, *args[0].As<Compound>(), IntArgument(args[1]));
     }},
    {"position", "ii",
     [](Context& c, Args args) -> Term {
       const std::optional<Dim> position =
           PositionOf(c, IntArgument(args[0]), IntArgument(args[1]), {});
       return position ? Int{*position} : Term();
     }},

    // Integers.
    {"index", "i", [](Context&, Args args) { return args[0]; }},
    {"constant", "c", [](Context&, Args args) { return args[0]; }},
    {"min", "ii", [](Context& c, Args args) { return Extremum(c, args, Dim::Atom::Kind::kMin); }},
    {"max", "ii", [](Context& c, Args args) { return Extremum(c, args, Dim::Atom::Kind::kMax); }},
    // 62 bits that differ from one call of the entry to the next.
    {"entropy", "", [](Context& c, Args) { return ReceiveEntropy(c); }},
    // States what the library knows to be so, and the solver could not find out.
    {"assume", "k",
     [](Context& c, Args args) {
       for (const Condition& fact : args[0].As<Scalar>()->if_true) c.state.facts.Assume(fact);
       return None();
     }},

    // Strings.
    {"format", "ttk",
     [](Context& c, Args args) {
       return Format(c, args[0], args[1], ConstantBool(args[2]) == true);
     }},
    {"concatenate_strings", "kk",
     [](Context& c, Args args) { return JoinStrings(c, {Text(""), Tuple(args)}); }},
    {"join_strings", "kp", JoinStrings},
    {"characters", "s", Characters},
    {"find_text", "ss", FindText},
    {"code_point", "s", CodePoint},
    {"character", "c", Character},
    // None if the text is not a number.
    {"parse_float", "s",
     [](Context&, Args args) {
       double value = 0;
       return absl::SimpleAtod(StringArgument(args[0]), &value) ? PythonNumber(Number::Of(value))
                                                                : None();
     }},
    {"text_before", "ss",
     [](Context&, Args args) { return Bool(StringArgument(args[0]) < StringArgument(args[1])); }},
    {"print", "k", Print},
    {"pause", "sp", Pause},
    // States that the user's call is made for its effect, so its result may be dropped.
    {"has_effect", "",
     [](Context& c, Args) {
       c.oldest_changed = Context::kEverything;
       return None();
     }},
};

}  // namespace

std::span<const Intrinsic> ObjectIntrinsics() { return kIntrinsics; }

}  // namespace gnomon::infer
