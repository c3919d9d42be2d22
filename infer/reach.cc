#include "gnomon/infer/reach.h"

#include <algorithm>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "gnomon/infer/globals.h"

namespace gnomon::infer {

Reach::Reach(const Session& session, std::vector<std::string_view> words)
    : session_(session), words_(std::move(words)) {
  std::ranges::sort(words_);
  words_.erase(std::ranges::unique(words_).begin(), words_.end());
  CHECK_LT(words_.size(), Marks().size());
}

Reach::Marks Reach::From(Module& module, const Module::Statement& statement,
                         std::span<const std::string> names) {
  const Vertex& start = Add(module, statement, names);
  while (!unexplored_.empty()) {
    const Global global = std::move(unexplored_.back());
    unexplored_.pop_back();
    for (const Module::Statement* binder : global.first->BindersOf(global.second))
      Connect(VertexOf(global), VertexOf(*global.first, *binder));
  }
  return start.marks;
}

bool Reach::Spells(const Marks& marks, std::string_view word) const {
  return marks[1 + (std::ranges::lower_bound(words_, word) - words_.begin())];
}

Reach::Vertex& Reach::Add(Module& module, const Module::Statement& statement,
                          std::span<const std::string> names) {
  Vertex& vertex = vertices_.emplace_back();
  for (size_t i = 0; i < words_.size(); ++i)
    vertex.marks[1 + i] = absl::StrContains((*statement).span.text(), words_[i]);
  for (const std::string& name : names) Connect(vertex, VertexOf({&module, name}));
  for (const Global& global : session_.world.links().From(module, statement))
    Connect(vertex, VertexOf(global));
  return vertex;
}

Reach::Vertex& Reach::VertexOf(const Global& global) {
  Vertex*& vertex = globals_[global];
  if (vertex == nullptr) {
    vertex = &vertices_.emplace_back();
    vertex->marks[0] = CellOf(session_, global).has_value();
    unexplored_.push_back(global);
  }
  return *vertex;
}

Reach::Vertex& Reach::VertexOf(Module& module, const Module::Statement& binder) {
  Vertex*& vertex = binders_[&binder];
  if (vertex == nullptr) {
    // The names that one statement binds may share an object.
    std::vector<std::string> names = binder.binds;
    names.insert(names.end(), binder.mentions.begin(), binder.mentions.end());
    names.insert(names.end(), binder.defers.begin(), binder.defers.end());
    vertex = &Add(module, binder, names);
  }
  return *vertex;
}

void Reach::Connect(Vertex& reader, Vertex& read) {
  read.readers.push_back(&reader);
  const Marks marks = read.marks;
  std::vector<Vertex*> pending = {&reader};
  while (!pending.empty()) {
    Vertex& next = *pending.back();
    pending.pop_back();
    if ((next.marks | marks) == next.marks) continue;
    next.marks |= marks;
    pending.insert(pending.end(), next.readers.begin(), next.readers.end());
  }
}

}  // namespace gnomon::infer
