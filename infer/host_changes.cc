#include "gnomon/infer/host_changes.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gnomon/infer/calls.h"
#include "gnomon/infer/schema.h"

namespace gnomon::infer {
namespace {

using Kind = HostObject::Kind;

bool IsSameObject(const Term& a, const Term& b) {
  if (a.IsSameAs(b)) return true;
  if (a.Is<Ref>() && b.Is<Ref>()) return a.As<Ref>()->id == b.As<Ref>()->id;
  if (const auto *x = a.As<Array>(), *y = b.As<Array>(); x != nullptr && y != nullptr) {
    const auto is_alike = [](const Array::Stage& s, const Array::Stage& t) {
      return s.shape == t.shape && s.window == t.window;
    };
    const bool are_owners = x->access == Array::Access::kOwner;
    return x->buffer == y->buffer && x->access == y->access && x->part == y->part &&
           (are_owners || std::ranges::equal(x->stages, y->stages, is_alike));
  }
  if (const auto *x = a.As<Compound>(), *y = b.As<Compound>(); x != nullptr && y != nullptr) {
    return x->HasSameHead(*y) && std::ranges::equal(x->parts, y->parts, IsSameObject);
  }
  return IsStatic(a) && IsStatic(b) && StaticEquals(a, b);
}

// What the object holds now, in a form that can leave the entry.
Term ContentsOf(Context& c, ObjectId id) {
  Object contents = c[id];
  if (contents.kind == Object::Kind::kCell) return contents.parts.front();
  if (contents.kind == Object::Kind::kInstance) {
    const Object instance = std::exchange(contents, {.kind = Object::Kind::kDict});
    for (size_t i = 0; i < instance.parts.size(); ++i) {
      if (instance.parts[i].Is(Singleton::kUnbound)) continue;
      contents.keys.push_back(instance.keys[i]);
      contents.parts.push_back(instance.parts[i]);
    }
  }
  return Ref{c.Allocate(std::move(contents))};
}

// The host has the object itself, and does not just know how it was made.
bool IsWrittenBack(const HostObject& object, const Object& mirror) {
  const bool is_list = mirror.kind == Object::Kind::kList || mirror.kind == Object::Kind::kSequence;
  return is_list || (object.kind != Kind::kCall && object.kind != Kind::kInput);
}

// The objects that the library made for one of the host's, and that the host cannot see.
void GatherHidden(const Heap& heap, const Term& term, const std::set<ObjectId>& seen_by_host,
                  std::set<ObjectId>& hidden) {
  if (const auto* array = term.As<Array>()) {
    if (!seen_by_host.contains(array->buffer)) hidden.insert(array->buffer);
  } else if (const auto* compound = term.As<Compound>()) {
    for (const Term& part : compound->parts) GatherHidden(heap, part, seen_by_host, hidden);
  } else if (const auto* ref = term.As<Ref>()) {
    if (seen_by_host.contains(ref->id) || !hidden.insert(ref->id).second) return;
    for (const Term& part : heap[ref->id].parts) GatherHidden(heap, part, seen_by_host, hidden);
  }
}

// How deeply the calls that make the object are nested.
int HeightOf(const Host& host, HostId id) {
  if (host[id].kind != Kind::kCall && host[id].kind != Kind::kTuple) return 0;
  int height = 0;
  for (const HostId part : host[id].parts) height = std::max(height, HeightOf(host, part));
  return height + 1;
}

bool HoldsBoxes(const Schema& schema) {
  return std::ranges::any_of(schema.members, [](const Schema::Entry& entry) {
    return entry.member.kind == StoredForm::Kind::kBox ||
           std::ranges::any_of(entry.member.children, [](auto& one) { return HoldsBoxes(one); });
  });
}

// Whether the term is, or has in it, a tree whose form is known only at run time.
bool HoldsBoxes(const Context& c, const Term& term, std::set<ObjectId>& seen) {
  const Terms* parts = nullptr;
  if (const auto* compound = term.As<Compound>()) parts = &compound->parts;
  if (const auto* choice = term.As<Choice>()) parts = &choice->members;
  if (const auto* ref = term.As<Ref>(); ref != nullptr && seen.insert(ref->id).second) {
    if (c[ref->id].schema != nullptr) return HoldsBoxes(*c[ref->id].schema);
    parts = &c[ref->id].parts;
  }
  const auto holds = [&](const Term& part) { return HoldsBoxes(c, part, seen); };
  return term.Is<Boxed>() || (parts != nullptr && std::ranges::any_of(*parts, holds));
}

Term Sendable(Context& c, const Term& value) {
  std::set<ObjectId> seen;
  return HoldsBoxes(c, value, seen) ? CallLibrary(c, "_host", "as_table", {value}) : value;
}

}  // namespace

Term WithChanges(Context& c, const Term& result, const Heap& before) {
  const Host& host = *c.session.world.options().host;
  const auto has_changed = [&](ObjectId id) {
    return c.written.contains(id) && c.state.heap.Share(id) != before.Share(id);
  };
  GNOMON_LET(value, Sendable(c, result));
  Terms parts = {value};
  std::set<ObjectId> seen_by_host;
  for (const auto& [id, term] : c.session.mirrored) {
    const auto* array = term.As<Array>();
    if (array != nullptr && host[id].kind == Kind::kInput) seen_by_host.insert(array->buffer);
    const auto* ref = term.As<Ref>();
    if (ref == nullptr || !IsWrittenBack(host[id], before[ref->id])) continue;
    if (seen_by_host.insert(ref->id).second && has_changed(ref->id)) {
      parts.push_back(Tuple({Int{id}, None(), ContentsOf(c, ref->id)}));
    }
  }
  for (ObjectId cell = 0; cell < c.session.cell_count; ++cell) {
    const auto& [module, name] = c.session.plan.cells[cell];
    if (module->host_object() && !IsSameObject(c[cell].parts[0], before[cell].parts[0])) {
      parts.push_back(Tuple({Int{*module->host_object()}, Text(name), c[cell].parts[0]}));
    }
  }
  // The library makes an object after its parts, so a part is the first to claim what it hides.
  std::vector<std::pair<HostId, Term>> made;
  for (const auto& [id, term] : c.session.mirrored) {
    if (host[id].kind == Kind::kCall) made.emplace_back(id, term);
  }
  std::ranges::stable_sort(made, {}, [&](const auto& one) { return HeightOf(host, one.first); });
  for (const auto& [id, term] : made) {
    std::set<ObjectId> hidden;
    GatherHidden(before, term, seen_by_host, hidden);
    seen_by_host.insert(hidden.begin(), hidden.end());
    if (std::ranges::none_of(hidden, has_changed)) continue;
    GNOMON_LET(contents, CallLibrary(c, "_host", "contents_of", {term}));
    parts.push_back(Tuple({Int{id}, None(), contents}));
  }
  return Tuple(std::move(parts));
}

std::optional<Remade> RemadeByHost(const Context& c, const Term& term) {
  if (!c.session.world.RunsForHost()) return std::nullopt;
  if (const auto* dtype = term.As<DType>()) {
    return Remade{"<dtype>", {Text(std::string(NumPyNameOf(*dtype)))}};
  }
  if (const Compound* text = term.As(Compound::Form::kFormat)) return Remade{"<str>", text->parts};
  const Compound* member = term.As(Compound::Form::kRecord);
  if (member == nullptr || !member->type->Find("_member_names_")) return std::nullopt;
  return Remade{member->type->name, member->parts};
}

std::optional<HostId> IdentityOf(const Context& c, const Term& term) {
  if (!c.session.world.RunsForHost()) return std::nullopt;
  const Compound* tuple = term.As(Compound::Form::kTuple);
  if (term.Is<Int>() || term.Is<Scalar>() || term.Is<Singleton>() || term.Is<std::string>() ||
      term.Is<Choice>() || term.Is<Module*>() || tuple != nullptr) {
    return std::nullopt;
  }
  for (const auto& [id, mirror] : c.session.mirrored) {
    if (IsSameObject(term, mirror)) return id;
  }
  return std::nullopt;
}

}  // namespace gnomon::infer
