#include "gnomon/infer/attributes.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/class_attributes.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/loans.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using Form = Compound::Form;

// The attributes that shape arithmetic lives on.
Term ArrayAttribute(const Context& c, const Term& array, std::string_view name) {
  if (name == "shape") return TupleOfSizes(ShapeOf(array));
  if (name == "ndim") return Int{ShapeOf(array).size()};
  if (name == "size") return Int{Product(ShapeOf(array))};
  return name == "dtype" ? Atom(DTypeOf(c, array)) : Term();
}

bool IsUnbound(const Term& term) { return term.Is(Singleton::kUnbound); }

bool IsDataDescriptor(Context& c, const Term& attribute) {
  return IsDescriptor(c, attribute, "__set__");
}

// The class in which the attributes of the term are looked up.
Class* NamespaceOf(Context& c, const Term& term) {
  return term.Is<Class*>() ? *term.As<Class*>() : ClassOf(c, term);
}

Term Inherited(Context& c, const Term& attribute, const Term& instance, Class* type) {
  return attribute ? Bind(c, attribute, instance, type) : Unbound();
}

Term FindInClass(Context& c, Class* type, const std::string& name) {
  if (name == "__name__") return Text(type->name);
  if (name == "__qualname__" && !type->attributes.contains(name))
    return Text(type->qualifier + type->name);
  if (name == "__module__" && !type->in_library && !type->attributes.contains(name)) {
    if (Module* module = c.session.world.ModuleOf(type->span.source))
      return FindGlobal(c, *module, "__name__");
  }
  if (name != "__mro__") return Inherited(c, ClassAttribute(c, *type, name), {}, type);
  Terms order;
  for (Class* base : type->order) order.emplace_back(Atom(base));
  return Tuple(std::move(order));
}

// The value if the attribute may exist, `Unbound()` if it does not, or null if the path ends.
Term FindAttribute(Context& c, const Term& object, const std::string& name) {
  if (IsNumeric(object) && !IsPythonNumber(object)) {
    if (Term known = ArrayAttribute(c, object, name)) return known;
  }
  if (const auto* module = object.As<Module*>()) return ModuleAttribute(c, **module, name);
  if (const auto* type = object.As<Class*>()) return FindInClass(c, *type, name);
  if (const Compound* closure = object.As(Form::kClosure);
      closure != nullptr && name == "__name__") {
    return Text(closure->routine->function->name());
  }
  Class* type = ClassOf(c, object);
  if (type->in_library && type->name == "super") {
    const Terms& parts = object.As<Compound>()->parts;
    return DispatchAll(c, parts, [&](const Terms& both) {
      Class* dynamic = NamespaceOf(c, both[1]);
      const Term attribute = ClassAttribute(c, *dynamic, name, NamespaceOf(c, both[0]));
      return Inherited(c, attribute, both[1].Is<Class*>() ? Term() : both[1], dynamic);
    });
  }
  if (name == "__class__") return Atom(type);
  if (name == "__module__" && !type->in_library) return FindInClass(c, type, name);
  if (name == "__dict__") return CallLibrary(c, "builtins", "vars", {object});
  const Term inherited = ClassAttribute(c, *type, name);
  const auto fallback = [&] { return Inherited(c, inherited, object, type); };
  if (c.ObjectOf(object, Object::Kind::kInstance) == nullptr || IsDataDescriptor(c, inherited)) {
    return fallback();
  }
  const Object& instance = c[object.As<Ref>()->id];
  const int position = instance.Find(name);
  if (position < 0) return fallback();
  const Term own = instance.parts[position];
  if (!inherited || !own.Is<Choice>()) return IsUnbound(own) ? fallback() : own;
  return Dispatch(c, own, [&](const Term& value) { return IsUnbound(value) ? fallback() : value; });
}

// As above, where an `AttributeError` is caught. A property may raise one, which is not followed.
Term ProbeAttribute(Context& c, const Term& object, const std::string& name) {
  if (const auto* module = object.As<Module*>()) {
    const auto is_bound = [](const Term& value) { return value && !IsUnbound(value); };
    const bool is_absent =
        !MayLack(c, **module, name) && !is_bound(FindGlobal(c, **module, name)) &&
        c.session.world.Import(absl::StrCat((*module)->name(), ".", name)) == nullptr;
    return is_absent ? Unbound() : ModuleAttribute(c, **module, name);
  }
  Findings& findings = c.session.findings;
  const ptrdiff_t count = std::ssize(findings);
  const State before = c.state;
  Term value = FindAttribute(c, object, name);
  const auto may_be_caught = [](const Finding& finding) {
    return finding.diagnostic.code == Code::kNoAttribute ||
           finding.diagnostic.message.starts_with("AttributeError");
  };
  if (std::none_of(findings.begin() + count, findings.end(), may_be_caught)) return value;
  findings.erase(findings.begin() + count, findings.end());
  c.state = before;
  return Unsupported(c, "a property whose `AttributeError` is caught");
}

// Whether every class of the instance has `__slots__`, and none lists the name.
bool HasNoSlotFor(Context& c, const Class& type, const std::string& name) {
  if (type.order.size() == 1) return false;
  return std::all_of(type.order.begin(), type.order.end() - 1, [&](const Class* base) {
    const auto slots = base->attributes.find("__slots__");
    const Terms* names = slots == base->attributes.end() ? nullptr : ElementsOf(c, slots->second);
    return names != nullptr && std::ranges::none_of(*names, [&](const Term& slot) {
             const auto* text = slot.As<std::string>();
             return text == nullptr || *text == name || text->starts_with("__");
           });
  });
}

Term Absent(Context& c, const Term& object, const std::string& name, const Term& value) {
  return RequireBound(c, value, Code::kNoAttribute, [&] {
    return Phrase{
        absl::StrCat("{} has no attribute `", Escape(name), "`", SuggestAttribute(c, object, name)),
        {object}};
  });
}

}  // namespace

Term GetAttribute(Context& c, const Term& object, const std::string& name) {
  if (name == "append" && PlanTables(c, object)) return CallUnknown(c, {{object}});
  if (name == "__next__" && c.frame != nullptr && !c.frame->in_library()) {
    return CallLibrary(c, "builtins", "_bound_next", {object});
  }
  return DispatchAll(c, {object}, [&](const Terms& known) -> Term {
    const bool is_instance = c.ObjectOf(known[0], Object::Kind::kInstance) != nullptr ||
                             known[0].As(Form::kRecord) != nullptr;
    if (const Term hook = is_instance ? SpecialMethod(c, known[0], "__getattr__") : Term()) {
      GNOMON_LET(found, ProbeAttribute(c, known[0], name));
      return Dispatch(c, found, [&](const Term& value) {
        if (!IsUnbound(value)) return value;
        return name.starts_with("__") ? Unsupported(c, absl::StrCat("`", name, "`"))
                                      : Call(c, hook, {{Text(name)}});
      });
    }
    GNOMON_LET(value, FindAttribute(c, known[0], name));
    if (IsUnbound(value)) {
      const Class* type = NamespaceOf(c, known[0]);
      if (MayLack(*type, name) || name.starts_with("__") ||
          ClassAttribute(c, *type, "__getattr__") ||
          (known[0].Is<Class*>() && MayLack(*ClassOf(c, known[0]), name))) {
        Unsupported(c, absl::StrCat("the attribute `", name, "` of `", type->name, "`"));
        return CallUnknown(c, {known});
      }
    }
    return Absent(c, known[0], name, value);
  });
}

Term GetAttributeOr(Context& c, const Term& object, const std::string& name,
                    absl::FunctionRef<Term(const Term&)> otherwise) {
  return DispatchAll(c, {object}, [&](const Terms& known) -> Term {
    GNOMON_LET(found, ProbeAttribute(c, known[0], name));
    const auto* choice = found.As<Choice>();
    if (!IsUnbound(found) &&
        (choice == nullptr || std::ranges::none_of(choice->members, IsUnbound)))
      return found;
    if (ClassAttribute(c, *ClassOf(c, known[0]), "__getattr__")) {
      return Unsupported(c, "a test for an attribute of a class with `__getattr__`");
    }
    return Dispatch(c, found, [&](const Term& value) {
      return IsUnbound(value) ? otherwise(known[0]) : value;
    });
  });
}

Term HasAttribute(Context& c, const Term& object, const std::string& name) {
  GNOMON_LET(value, GetAttributeOr(c, object, name, [](const Term&) { return Unbound(); }));
  return DispatchAll(c, {value}, [](const Terms& found) { return Bool(!IsUnbound(found[0])); });
}

Term SetAttribute(Context& c, const Term& object, const std::string& name, const Term& value) {
  if (object.is_unknown()) return CallUnknown(c, {{value}});
  return DispatchAll(c, {object}, [&](const Terms& known) -> Term {
    const Class* type = ClassOf(c, known[0]);
    const bool deletes = IsUnbound(value);
    const char* hook_name = deletes ? "__delattr__" : "__setattr__";
    const Term hook = ClassAttribute(c, *type, hook_name);
    if (hook && !hook.IsSameAs(type->order.back()->Find(hook_name))) {
      return Call(c, hook,
                  {deletes ? Terms{known[0], Text(name)} : Terms{known[0], Text(name), value}});
    }
    return AssignAttribute(c, known[0], name, value);
  });
}

Term AssignAttribute(Context& c, const Term& object, const std::string& name, const Term& value) {
  const Term inherited = ClassAttribute(c, *ClassOf(c, object), name);
  // It may be a property, whose setter does what it likes.
  if (inherited.is_unknown()) return CallUnknown(c, {{object, value}});
  if (!IsDataDescriptor(c, inherited)) return StoreAttribute(c, object, name, value);
  return IsUnbound(value) ? CallMethod(c, inherited, "__delete__", {object})
                          : CallMethod(c, inherited, "__set__", {object, value});
}

Term StoreAttribute(Context& c, const Term& object, const std::string& name, const Term& value) {
  if (const auto* type = object.As<Class*>()) return StoreClassAttribute(c, *type, name, value);
  if (const auto* module = object.As<Module*>(); module != nullptr && !(*module)->in_library() &&
                                                 c.session.world.links().AreFollowed() &&
                                                 !IsUnbound(value)) {
    return StoreModuleAttribute(c, **module, name, value);
  }
  const Object* instance = c.ObjectOf(object, Object::Kind::kInstance);
  if (instance == nullptr || name == "__class__" || name == "__dict__") {
    if (object.is_none() || IsPythonNumber(object)) {
      return Fail(c, Code::kNoAttribute, {"{} has no attributes to assign", {object}});
    }
    Unsupported(c, absl::StrCat("an assignment to this `", name, "`"));
    return CallUnknown(c, {{object, value}});
  }
  Object updated = *instance;
  const int position = updated.Find(name);
  if (IsUnbound(value) &&
      !Absent(c, object, name, position < 0 ? value : updated.parts[position])) {
    return {};
  }
  if (position >= 0) {
    updated.parts[position] = value;
  } else if (HasNoSlotFor(c, *updated.type, name)) {
    return Fail(c, Code::kNoAttribute,
                {absl::StrCat("{} has no slot `", Escape(name), "`"), {object}});
  } else {
    updated.keys.push_back(Text(name));
    updated.parts.push_back(value);
  }
  c.Mutate(object.As<Ref>()->id, std::move(updated));
  return None();
}

Term CallMethod(Context& c, const Term& object, const std::string& name, Terms arguments) {
  GNOMON_LET(method, GetAttribute(c, object, name));
  return Call(c, method, {std::move(arguments)});
}

Term RequireBound(Context& c, const Term& value, Code code, absl::FunctionRef<Phrase()> phrase) {
  Term narrowed = Narrow(c, value);
  if (narrowed.Is(Singleton::kUnbound)) return Fail(c, code, phrase());
  const auto* choice = narrowed.As<Choice>();
  if (choice == nullptr) return narrowed;
  const auto unbound = std::ranges::find_if(
      choice->members, [](const Term& m) { return m.Is(Singleton::kUnbound); });
  if (unbound == choice->members.end()) return narrowed;
  const int64_t position = unbound - choice->members.begin();
  return Require(c, NotEqual(choice->tag, position), code, phrase()) ? Narrow(c, narrowed) : Term();
}

}  // namespace gnomon::infer
