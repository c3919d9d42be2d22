#include "gnomon/infer/class_attributes.h"

#include <algorithm>
#include <optional>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/control.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/report.h"

namespace gnomon::infer {
namespace {

// The attribute that holds the start of the names of the class's cells, if it can have any.
constexpr std::string_view kCellPrefix = "%cells";

bool IsUnbound(const Term& term) { return term.Is(Singleton::kUnbound); }

// A function such as `len` takes no `self` when it is a class's attribute.
bool StandsForBuiltin(const Term& term) {
  const Compound* closure = term.As(Compound::Form::kClosure);
  return closure != nullptr && closure->routine->module->in_library() &&
         closure->routine->owner == nullptr &&
         closure->routine->function->header().captures.empty();
}

// A public method that a class of the library keeps in the module that its `__methods__` names.
Term LazyMethod(Context& c, const Class& type, std::string_view name) {
  if (!type.in_library || name.starts_with('_')) return {};
  const auto marker = type.attributes.find("__methods__");
  if (marker == type.attributes.end()) return {};
  const Scoped frame(c.frame, nullptr);
  return FindGlobal(c, *c.session.world.Import(*marker->second.As<std::string>()),
                    std::string(name));
}

// Until the plan has the cell, nothing is stored, and the attempt is lost.
void StoreVarying(Context& c, Class* type, const std::string& name, const Term& value) {
  const std::string& prefix = *type->attributes.find(kCellPrefix)->second.As<std::string>();
  const std::optional<ObjectId> id = CellFor(c.session, {&c.session.world.main(), prefix + name});
  if (!id) {
    type->attributes[name] = Unknown();
    return;
  }
  type->attributes[name] = Ref{*id};
  StoreInCell(c, *id, value);
}

// Whether the text starts with `=` or an operator such as `+=`.
bool StartsAssignment(std::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  const size_t length = std::min(text.find_first_not_of("+-*/%@&|^"), text.size());
  return text.substr(length).starts_with('=') && !text.substr(length).starts_with("==");
}

// A run cannot afford to miss an assignment, so there anything but `self` may be a class of the top
// level. Those in functions are assigned only by code that is analysed.
bool MayVary(const Context& c, const Class& type, std::string_view name) {
  const Module& module = *c.frame->routine->module;
  return (type.qualifier.empty() && c.session.world.links().IsAssignedAttribute(module, name)) ||
         MayBeAssigned(type, name);
}

}  // namespace

Term ClassAttribute(Context& c, const Class& type, std::string_view name, const Class* after) {
  auto base = type.order.begin();
  if (after != nullptr) {
    base = std::ranges::find(type.order, after);
    if (base != type.order.end()) ++base;
  }
  for (; base != type.order.end(); ++base) {
    const auto found = (*base)->attributes.find(name);
    if (found == (*base)->attributes.end()) {
      if (Term method = LazyMethod(c, **base, name)) return method;
      continue;
    }
    const auto* cell = found->second.As<Ref>();
    if (cell == nullptr) return found->second;
    Term value = Narrow(c, c[cell->id].parts[0]);
    if (IsUnbound(value)) continue;
    const auto* choice = value.As<Choice>();
    if (choice != nullptr && std::ranges::any_of(choice->members, IsUnbound)) {
      return Unsupported(c, "a class attribute that exists on some paths only");
    }
    return value;
  }
  return {};
}

Term InitializeClass(Context& c, Class* type, std::vector<std::pair<std::string, Term>> variables,
                     bool had_findings) {
  if (type->in_library) {
    for (auto& [name, value] : variables) {
      CHECK(IsStatic(value)) << type->name << "." << name << " is not static";
      type->attributes[name] = std::move(value);
    }
    return Atom(type);
  }
  const std::string prefix =
      absl::StrCat(type->span.source->name(), ":", type->span.begin, ":", type->name, ".");
  type->attributes[std::string(kCellPrefix)] = Text(prefix);
  std::vector<std::string> planned;
  for (ObjectId cell = 0; cell < c.session.cell_count; ++cell) {
    const std::string& name = c.session.plan.cells[cell].second;
    if (!name.starts_with(prefix)) continue;
    if (!IsUnbound(c[cell].parts[0]) && !c[cell].parts[0].is_unknown()) {
      return Unsupported(c, "a class that holds state or closures, and is defined more than once");
    }
    planned.push_back(name.substr(prefix.size()));
  }
  for (auto& [name, value] : variables) {
    if (StandsForBuiltin(value)) {
      value =
          Compound{Compound::Form::kRecord, {value}, LibraryClass(c, "builtins", "staticmethod")};
    }
    if (std::erase(planned, name) > 0 || !IsStatic(value) ||
        (!had_findings && HoldsUnknown(value)) ||
        (!value.As(Compound::Form::kClosure) && MayVary(c, *type, name))) {
      StoreVarying(c, type, name, value);
    } else {
      type->attributes[name] = value;
    }
  }
  for (const std::string& name : planned) StoreVarying(c, type, name, Unbound());
  return Atom(type);
}

Term StoreClassAttribute(Context& c, Class* type, const std::string& name, const Term& value) {
  if (type->attributes.contains(kCellPrefix) && name != "__name__") {
    StoreVarying(c, type, name, value);
    return None();
  }
  if (!type->in_library) type->attributes[name] = Unknown();
  return Unsupported(c, absl::StrCat("an assignment to `", type->name, ".", name, "`"));
}

bool MayBeAssigned(const Class& type, std::string_view name) {
  if (type.in_library || type.span.source == nullptr) return false;
  const std::string_view text = type.span.source->text();
  const std::string access = absl::StrCat(".", name);
  for (size_t at = text.find(access); at != std::string_view::npos;
       at = text.find(access, at + 1)) {
    const std::string_view before = text.substr(0, at);
    const bool is_of_class = before.ends_with(type.name) || before.ends_with("cls") ||
                             before.ends_with("__class__") || before.ends_with("type(self)");
    if (is_of_class && StartsAssignment(text.substr(at + access.size()))) return true;
  }
  return false;
}

}  // namespace gnomon::infer
