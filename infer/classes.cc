#include "gnomon/infer/classes.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/attributes.h"
#include "gnomon/infer/class_attributes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/report.h"

namespace gnomon::infer {
namespace {

using Form = Compound::Form;
using Order = std::vector<Class*>;

Term Method(const Term& function, const Term& self) {
  return Compound{.form = Form::kMethod, .parts = {function, self}};
}

// The C3 linearization of the bases.
std::optional<Order> Linearize(const Order& bases) {
  std::vector<Order> pending;
  for (const Class* base : bases) pending.push_back(base->order);
  pending.push_back(bases);
  Order merged;
  while (std::erase_if(pending, [](const Order& order) { return order.empty(); }),
         !pending.empty()) {
    const auto next = std::ranges::find_if(pending, [&](const Order& candidate) {
      return std::ranges::none_of(pending, [&](const Order& order) {
        return std::find(order.begin() + 1, order.end(), candidate.front()) != order.end();
      });
    });
    if (next == pending.end()) return std::nullopt;
    merged.push_back(next->front());
    for (Order& order : pending) std::erase(order, merged.back());
  }
  return merged;
}

// Gives the class `__assigned__` and `__annotated__`, in the order of its body.
void ListNames(const Frame& frame, Class& type) {
  Terms annotated;
  Terms assigned;
  std::set<std::string> seen;
  const std::function<void(graph::NodeId, bool)> visit = [&](graph::NodeId id, bool is_target) {
    if (id == graph::kAbsent) return;
    const graph::Node& node = frame[id];
    if (node.op == graph::Op::kDeclare && frame[node.children[0]].op == graph::Op::kVariable) {
      annotated.push_back(Tuple({Text(frame[node.children[0]].name),
                                 Text(std::string(frame[node.children[1]].span.text()))}));
    }
    if (is_target && node.op == graph::Op::kVariable && type.attributes.contains(node.name) &&
        seen.insert(node.name).second) {
      assigned.push_back(Text(node.name));
    }
    for (size_t i = 0; i < node.children.size(); ++i) {
      visit(node.children[i],
            node.op == graph::Op::kAssign ? i > 0 : is_target && node.op == graph::Op::kTuple);
    }
  };
  visit(frame.body->root, false);
  type.attributes["__annotated__"] = Tuple(std::move(annotated));
  type.attributes["__assigned__"] = Tuple(std::move(assigned));
}

// Runs the body, and takes its variables for the class's attributes.
Term FillClass(Context& c, Class* type, Compound body) {
  body.routine = c.session.world.RoutineFor({body.routine->function, body.routine->module, type});
  Frame frame = PushFrame(c, body, {});
  const Scoped current(c.frame, &frame);
  const size_t finding_count = c.session.findings.size();
  if (!Enter(c, Execute(c, frame.body->root))) return {};
  const Terms values = std::move(c.state.frames.back());
  c.state.frames.pop_back();
  std::vector<std::pair<std::string, Term>> variables;
  for (size_t slot = body.parts.size(); slot < frame.body->slots.size(); ++slot) {
    const std::string& name = frame.body->slots[slot].name;
    if (name.starts_with('%') || !values[slot] || values[slot].Is(Singleton::kUnbound)) continue;
    const Terms* slots = name == "__slots__" ? ElementsOf(c, values[slot]) : nullptr;
    variables.emplace_back(name, slots != nullptr ? Tuple(*slots) : values[slot]);
  }
  const Term initialized =
      InitializeClass(c, type, variables, c.session.findings.size() > finding_count);
  if (initialized.is_unknown()) return Unknown();
  ListNames(frame, *type);
  if (const auto name = type->attributes.find("__name__");
      type->in_library && name != type->attributes.end() && name->second.Is<std::string>()) {
    type->name = *name->second.As<std::string>();
    type->attributes.erase(name);
  }
  for (const auto& [name, value] : variables) {
    if (type->in_library || !IsDescriptor(c, value, "__set_name__")) continue;
    GNOMON_LET(done, CallMethod(c, value, "__set_name__", {Atom(type), Text(name)}));
  }
  return Atom(type);
}

// Why the instances of a program's class would not behave as the interpreter takes them to.
const char* UnmodelledHook(const Class& type) {
  // Classes are made lazily, so the first hook would not see all the subclasses.
  for (const char* hook :
       {"__init_subclass__", "__getattribute__", "__subclasshook__", "__array_function__"}) {
    if (type.attributes.contains(hook)) return hook;
  }
  // Nor would `isinstance` see all that is registered with an abstract class.
  if (!type.Find("register") &&
      absl::StrContains(type.span.source->text(), type.name + ".register("))
    return "register";
  return nullptr;
}

std::string_view BuiltinClassName(const Context& c, const Term& term) {
  if (term.Is<Int>()) return "int";
  if (const auto* scalar = term.As<Scalar>()) {
    if (scalar->dtype == kBool) return "bool";
    return IsFloat(scalar->dtype) ? "float" : "complex";
  }
  if (const auto* compound = term.As<Compound>()) {
    constexpr std::string_view kNames[] = {"tuple",     "object",    "slice", "range",
                                           "_Function", "_Function", "str"};
    return kNames[static_cast<int>(compound->form)];
  }
  if (const auto* ref = term.As<Ref>()) {
    if (c[ref->id].kind == Object::Kind::kDict) return "dict";
    return c[ref->id].kind == Object::Kind::kGenerator ? "_Generator" : "list";
  }
  if (term.Is<std::string>()) return "str";
  if (term.Is<Class*>()) return "type";
  if (term.Is<Module*>()) return "_Module";
  if (term.Is<const Intrinsic*>()) return "_Function";
  if (term.Is(Singleton::kEllipsis)) return "_EllipsisType";
  if (term.Is(Singleton::kNotImplemented)) return "_NotImplementedType";
  return term.is_none() ? "_NoneType" : "object";
}

}  // namespace

Class* ClassOf(Context& c, const Term& term) {
  if (const auto* ref = term.As<Ref>(); ref != nullptr && c[ref->id].type != nullptr)
    return c[ref->id].type;
  if (const auto* compound = term.As<Compound>(); compound != nullptr && compound->type != nullptr)
    return compound->type;
  if (term.Is<Array>()) return LibraryClass(c, "numpy._types", "ndarray");
  if (const auto* scalar = term.As<Scalar>(); scalar != nullptr && !scalar->weak) {
    return LibraryClass(c, "numpy._types",
                        scalar->dtype == kBool ? "bool_" : NumPyNameOf(scalar->dtype));
  }
  if (term.Is<DType>()) return LibraryClass(c, "numpy._types", "dtype");
  return LibraryClass(c, "builtins", BuiltinClassName(c, term));
}

Term SpecialMethod(Context& c, const Term& term, std::string_view name) {
  Class* type = ClassOf(c, term);
  const Term attribute = ClassAttribute(c, *type, name);
  return !attribute || attribute.is_none() ? Term() : Bind(c, attribute, term, type);
}

bool IsDescriptor(Context& c, const Term& attribute, std::string_view method) {
  const bool is_object = attribute.As(Form::kRecord) != nullptr ||
                         c.ObjectOf(attribute, Object::Kind::kInstance) != nullptr;
  return is_object && ClassAttribute(c, *ClassOf(c, attribute), method);
}

Term Bind(Context& c, const Term& attribute, const Term& instance, Class* type) {
  return Dispatch(c, attribute, [&](const Term& known) {
    if (known.As(Form::kClosure) != nullptr) return instance ? Method(known, instance) : known;
    if (!IsDescriptor(c, known, "__get__")) return known;
    return Call(c, ClassAttribute(c, *ClassOf(c, known), "__get__"),
                {{known, instance ? instance : None(), Atom(type)}});
  });
}

Term DefineClass(Context& c, const Term& body, const Terms& bases) {
  const Compound& closure = *body.As<Compound>();
  const graph::Function::Header& header = closure.routine->function->header();
  const bool in_library = closure.routine->module->in_library();
  Class head = {.name = header.name,
                .qualifier = header.qualifier,
                .span = header.span,
                .in_library = in_library};
  return DefineClass(c, std::move(head), bases,
                     [&](Class* type) { return FillClass(c, type, closure); });
}

Term DefineClass(Context& c, Class head, const Terms& bases, absl::FunctionRef<Term(Class*)> fill) {
  const bool in_library = head.in_library;
  Order parents;
  for (const Term& base : bases) {
    if (base.is_unknown()) return base;
    if (!base.Is<Class*>()) return Unsupported(c, "a base that is not a class");
    parents.push_back(*base.As<Class*>());
    if (!in_library && parents.back()->Find("__sealed__")) {
      if (!parents.back()->Find("__init_subclass__"))
        return Unsupported(c, absl::StrCat("a subclass of `", parents.back()->name, "`"));
    }
  }
  if (parents.empty() && !(in_library && head.name == "object"))
    parents.push_back(LibraryClass(c, "builtins", "object"));
  std::optional<Order> order = Linearize(parents);
  if (!order) {
    // The library's classes do not have all the bases of the real ones, and `Generic[T]` may drop
    // out.
    if (std::ranges::any_of(parents, &Class::in_library))
      return Unsupported(c, "this order of bases");
    return Fail(c, Code::kTypeMismatch, {"the bases have no consistent method resolution order"});
  }

  Class* type = c.session.world.NewClass();
  order->insert(order->begin(), type);
  *type = std::move(head);
  type->order = *std::move(order);
  Term filled = fill(type);
  if (in_library || !filled.Is<Class*>()) return filled;
  if (const char* hook = UnmodelledHook(*type)) {
    return Unsupported(c, absl::StrCat("a class with `", hook, "`"));
  }
  // Each base of the library has its say, without having to call the next.
  for (const Class* base : type->order) {
    const auto hook = base->attributes.find("__init_subclass__");
    if (hook == base->attributes.end()) continue;
    GNOMON_LET(done, Call(c, hook->second, {{filled}}));
    if (done.is_unknown()) return done;
  }
  return filled;
}

Term Construct(Context& c, Class* type, const Arguments& arguments) {
  const auto own = [&](const char* name) {
    const Term method = ClassAttribute(c, *type, name);
    return method.IsSameAs(type->order.back()->Find(name)) ? Term() : method;
  };
  if (const auto names = type->attributes.find("%abstract"); names != type->attributes.end()) {
    return Fail(
        c, Code::kTypeMismatch,
        {"`{}` is abstract, because it does not define {}", {Text(type->name), names->second}});
  }
  const Term constructor = own("__new__");
  GNOMON_LET(instance, constructor
                           ? Call(c, Method(Bind(c, constructor, {}, type), Atom(type)), arguments)
                           : Ref{c.Allocate({.kind = Object::Kind::kInstance, .type = type})});
  if (!own("__init__")) {
    if (constructor || (arguments.positional.empty() && arguments.keywords.empty()))
      return instance;
    if (!type->in_library && !MayLack(*type, "__init__")) {
      return Fail(c, Code::kBadCall, {absl::StrCat("`", type->name, "()` takes no arguments")});
    }
    Unsupported(c, absl::StrCat("a call of `", type->name, "`"));
    return CallUnknown(c, arguments);
  }
  return DispatchAll(c, {instance}, [&](const Terms& made) -> Term {
    if (!ClassOf(c, made[0])->Inherits(type)) return made[0];
    GNOMON_LET(done,
               Call(c, Bind(c, ClassAttribute(c, *ClassOf(c, made[0]), "__init__"), made[0], type),
                    arguments));
    return done.is_unknown() ? done : made[0];
  });
}

Term SuperOfCurrentClass(Context& c) {
  Class* owner = c.frame->routine->owner;
  if (owner == nullptr) return Unsupported(c, "`super()` outside a method");
  return Method(Atom(LibraryClass(c, "builtins", "super")), Atom(owner));
}

}  // namespace gnomon::infer
