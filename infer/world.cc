#include "gnomon/infer/world.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gnomon/infer/host.h"
#include "gnomon/library/library.h"
#include "gnomon/parse/parse.h"

namespace gnomon::infer {

namespace {

// Their paths may be spelled in two ways.
bool IsSameFile(const Source& a, const Source& b) {
  const auto file_name = [](std::string_view path) { return path.substr(path.rfind('/') + 1); };
  return file_name(a.name()) == file_name(b.name()) && a.text() == b.text();
}

}  // namespace

Term Class::Find(std::string_view attribute, const Class* after) const {
  auto next = after == nullptr ? order.begin() : std::ranges::find(order, after);
  if (after != nullptr && next != order.end()) ++next;
  for (; next != order.end(); ++next) {
    const auto found = (*next)->attributes.find(attribute);
    if (found != (*next)->attributes.end()) return found->second;
  }
  return {};
}

bool Class::Inherits(const Class* base) const {
  return std::ranges::find(order, base) != order.end();
}

World::World(const graph::Module& main, bool as_script, const InferOptions& options)
    : options_(options) {
  std::string_view stem = absl::StripSuffix(options.path, ".py");
  const bool is_package = absl::ConsumeSuffix(&stem, "/__init__");
  const std::string name = stem.empty() ? "<entry>" : absl::StrReplaceAll(stem, {{"/", "."}});
  modules_.emplace_back(name, is_package, main, as_script).MarkUsed();
}

bool World::RunsForHost() const { return options_.host != nullptr && options_.host->runs(); }

Module* World::ModuleOf(const Source* source) {
  const auto found =
      std::ranges::find(modules_, source, [](const Module& m) { return m.source().get(); });
  return found == modules_.end() ? nullptr : &*found;
}

Module* World::MirrorOf(int host_object, const graph::Module* parsed) {
  const std::pair key(host_object, parsed == nullptr ? nullptr : parsed->source.get());
  if (const auto found = mirrors_.find(key); found != mirrors_.end()) return found->second;
  Module* home = parsed == nullptr ? nullptr : MirrorOf(host_object);
  std::string_view name = (*options_.host)[host_object].name;
  const bool is_package = absl::ConsumeSuffix(&name, ".");
  Module& module = modules_.emplace_back(std::string(name), is_package,
                                         parsed == nullptr ? main().parsed().front() : *parsed);
  module.Mirror(host_object, home);
  return mirrors_[key] = &module;
}

Module* World::Import(std::string_view name) {
  if (const auto found = imported_.find(name); found != imported_.end()) return found->second;
  const std::string key(name);
  return imported_[key] = Load(key);
}

Module* World::Load(const std::string& name) {
  std::string stem = name;
  std::ranges::replace(stem, '.', '/');
  const std::pair<std::string, bool> candidates[] = {{stem + "/__init__.py", true},
                                                     {stem + ".py", false}};
  for (const auto& [path, is_package] : candidates) {
    if (const std::optional<std::string_view> text = library::Find(path)) {
      return &modules_.emplace_back(name, is_package, Source::FromText(path, *text));
    }
  }
  if (options_.host != nullptr) {
    const std::optional<HostId> id = options_.host->Import(name);
    return id ? MirrorOf(*id) : nullptr;
  }
  if (options_.find_source == nullptr) return nullptr;
  for (const auto& [path, is_package] : candidates) {
    const std::shared_ptr<const Source> source = options_.find_source(path);
    if (source == nullptr) continue;
    if (links_.AreFollowed() && IsSameFile(*source, *main().source())) return &main();
    return std::visit(
        [&](auto parsed) { return &modules_.emplace_back(name, is_package, std::move(parsed)); },
        parse::Parse(source, options_.limits));
  }
  return nullptr;
}

const Routine* World::RoutineFor(const Routine& routine) {
  return &routines_.try_emplace({routine.function, routine.owner}, routine).first->second;
}

const Liveness& World::LivenessOf(const graph::Body& body) {
  return liveness_.try_emplace(&body, body).first->second;
}

}  // namespace gnomon::infer
