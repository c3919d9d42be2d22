#include "gnomon/infer/links.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/star_imports.h"
#include "gnomon/infer/syntax.h"
#include "gnomon/infer/world.h"

namespace gnomon::infer {
namespace {

using graph::Body;
using graph::Node;
using graph::NodeId;
using graph::Op;
using Statement = Module::Statement;

// In a larger package nearly every statement may reach nearly every global.
constexpr size_t kMaxBytesRead = size_t{1} << 20;
// Of one name, at each mention. An import is among the first.
constexpr int kMaxBindersRead = 32;

bool IsUsers(const Module* module) {
  return module != nullptr && !module->in_library() && !module->error();
}

// `root.first.second`. An attribute that is computed has the empty name.
struct Path {
  const Node* root = nullptr;
  std::vector<std::string> attributes;
  bool is_assigned = false;
};

Path PathAt(const Body& body, NodeId id) {
  Path path;
  for (; body[id].op == Op::kAttribute; id = body[id].children[0])
    path.attributes.push_back(body[id].name);
  std::ranges::reverse(path.attributes);
  path.root = &body[id];
  return path;
}

// An import that binds a global mentions nothing by itself: those who read the global do.
bool ImportsGlobal(const Body& body, const Node& node) {
  return node.op == Op::kAssign && IsGlobal(body[node.children[1]]) &&
         PathAt(body, node.children[0]).root->op == Op::kImport;
}

void CollectPaths(const Body& body, NodeId id, bool is_target, std::vector<Path>& paths);

void CollectInside(const Body& body, const Node& node, bool is_target, std::vector<Path>& paths) {
  if (ImportsGlobal(body, node) || node.op == Op::kImportAll) return;
  if (node.function != nullptr && node.op != Op::kUnsupported)
    CollectPaths(node.function->body(), node.function->body().root, false, paths);
  const bool unpacks = is_target && (node.op == Op::kTuple || node.op == Op::kStarred);
  for (size_t i = 0; i < node.children.size(); ++i)
    CollectPaths(body, node.children[i], unpacks || IsTarget(node.op, i), paths);
  if (node.op != Op::kCall || node.children.size() < 3) return;
  const std::string& callee = body[node.children[0]].name;
  if (callee != "setattr" && callee != "delattr") return;
  Path& path = paths.emplace_back(PathAt(body, node.children[1]));
  const auto* name = std::get_if<std::string>(&body[node.children[2]].literal);
  path.attributes.push_back(name == nullptr ? "" : *name);
  path.is_assigned = true;
}

void CollectPaths(const Body& body, NodeId id, bool is_target, std::vector<Path>& paths) {
  if (id == graph::kAbsent) return;
  Path path = PathAt(body, id);
  const Node& root = *path.root;
  const bool has_attributes = !path.attributes.empty();
  path.is_assigned = is_target && has_attributes;
  if (has_attributes || IsGlobal(root) || root.op == Op::kImport) paths.push_back(std::move(path));
  CollectInside(body, root, is_target && !has_attributes, paths);
}

void AddAssignedAttribute(const Path& path, std::set<std::string, std::less<>>& attributes) {
  if (path.is_assigned && (path.root->name != "self" || path.attributes.size() > 1))
    attributes.insert(path.attributes.back());
}

// Finds the globals that a path passes, from one import to the next.
class Resolver {
 public:
  Resolver(World& world, Module& module, const Path& path)
      : world_(world), follows_aliases_(path.is_assigned) {
    if (path.root->op == Op::kImport) Enter(module.Resolve(path.root->name), path.attributes);
    if (IsGlobal(*path.root)) Visit(module, path.root->name, path.attributes);
  }

  const std::vector<Global>& passed() const { return passed_; }
  // Those among them that are no mere imports.
  const std::vector<Global>& ends() const { return ends_; }
  const std::vector<const Module*>& held() const { return held_; }

 private:
  using Attributes = std::span<const std::string>;

  // Code that holds a module may read any of its globals.
  void Enter(const std::string& name, Attributes attributes) {
    Module* module = world_.Import(name);
    if (module != nullptr && module->in_library()) return EnterLibrary(*module, attributes);
    if (!IsUsers(module)) return;
    if (attributes.empty() || attributes[0].empty()) {
      held_.push_back(module);
      for (const std::string& global : module->Names()) Visit(*module, global, {});
      return;
    }
    Visit(*module, attributes[0], attributes.subspan(1));
    Enter(absl::StrCat(name, ".", attributes[0]), attributes.subspan(1));
  }

  // Only a path to a definition, or to an attribute of a class, has an end in the library.
  void EnterLibrary(Module& module, Attributes attributes) {
    if (attributes.empty() || attributes[0].empty()) return;
    if (attributes.size() == 1 || absl::ascii_isupper(attributes[0][0])) {
      ends_.emplace_back(&module, attributes[0]);
    } else {
      Enter(absl::StrCat(module.name(), ".", attributes[0]), attributes.subspan(1));
    }
  }

  void Visit(Module& module, const std::string& name, Attributes rest) {
    if (!seen_.emplace(&module, name, rest.size()).second) return;
    passed_.emplace_back(&module, name);
    bool is_import = false;
    for (const Statement* binder : module.BindersOf(name) | std::views::take(kMaxBindersRead)) {
      is_import |= FollowImports(module, binder->node, name, rest);
      const Node* value = follows_aliases_ ? binder->AssignedValue() : nullptr;
      if (value != nullptr && IsGlobal(*value)) Visit(module, value->name, rest);
    }
    if (Module* exporter = ExporterOf(world_, module.star_imports(), name, module)) {
      is_import = true;
      if (IsUsers(exporter)) Visit(*exporter, name, rest);
    }
    if (!is_import) ends_.emplace_back(&module, name);
  }

  // Whether the statement has an import that binds the name.
  bool FollowImports(Module& module, NodeId id, const std::string& name, Attributes rest) {
    const Body& body = module.top_level().body();
    const Node& node = body[id];
    if (ImportsGlobal(body, node) && body[node.children[1]].name == name) {
      Path path = PathAt(body, node.children[0]);
      path.attributes.insert(path.attributes.end(), rest.begin(), rest.end());
      Enter(module.Resolve(path.root->name), path.attributes);
      return true;
    }
    if (node.op != Op::kBlock && node.op != Op::kIf && node.op != Op::kTry) return false;
    bool found = false;
    for (const NodeId child : node.children) found |= FollowImports(module, child, name, rest);
    return found;
  }

  World& world_;
  bool follows_aliases_;
  std::set<std::tuple<Module*, std::string, size_t>> seen_;
  std::vector<Global> passed_;
  std::vector<Global> ends_;
  std::vector<const Module*> held_;
};

}  // namespace

bool Links::AreFollowed() const {
  return !world_.options().checks && world_.options().host == nullptr && !world_.main().is_script();
}

bool Links::AreCutShort() const { return bytes_read_ > kMaxBytesRead; }

bool Links::Admit(const Module& module) {
  if (&module == &world_.main()) return true;
  if (read_.insert(&module).second) bytes_read_ += module.source()->text().size();
  return !AreCutShort();
}

void Links::Update() {
  if (!AreFollowed() || AreCutShort()) return;
  std::vector<Module*> added;
  const auto cover = [&](Module* module) {
    if (IsUsers(module) && Admit(*module) && covered_.insert(module).second)
      added.push_back(module);
  };
  for (Module& module : world_.modules()) {
    if (module.is_used()) cover(&module);
  }
  std::vector<std::string> packages = WithPackages(world_.main().name());
  packages.pop_back();
  for (const std::string& name : packages) cover(world_.Import(name));
  for (size_t next = 0; next < added.size();) {
    for (const Statement& statement : added[next++]->statements()) {
      for (const Statement::Import& import : statement.imports) {
        if (import.is_certain && !AreCutShort()) cover(world_.Import(import.name));
      }
    }
  }
  if (AreCutShort()) covered_ = {&world_.main()};
  for (Module* module : added) {
    for (const Statement& statement : module->statements()) From(*module, statement);
  }
}

bool Links::IsAssigned(const Global& global) const {
  return assigned_.contains(global) ||
         (held_.contains(global.first) &&
          (attributes_.contains(global.second) || attributes_.contains("")));
}

bool Links::IsAssignedAttribute(const Module& module, std::string_view name) {
  if (AreFollowed() && !Covers(module) && searched_.insert(&module).second) {
    std::vector<Path> paths;
    for (const Statement& statement : module.statements())
      CollectPaths(statement.top_level->body(), statement.node, false, paths);
    for (const Path& path : paths) AddAssignedAttribute(path, attributes_);
  }
  return attributes_.contains(name);
}

std::span<const Global> Links::From(Module& module, const Statement& statement) {
  if (!AreFollowed() || !Admit(module)) return {};
  const auto [entry, is_new] = mentioned_.try_emplace(&statement);
  if (!is_new) return entry->second;
  std::vector<Path> paths;
  CollectPaths(statement.top_level->body(), statement.node, false, paths);
  std::set<Global> foreign;
  for (const Path& path : paths) {
    const Resolver resolver(world_, module, path);
    for (const Global& global : resolver.passed()) {
      if (global.first != &module) foreign.insert(global);
    }
    held_.insert(resolver.held().begin(), resolver.held().end());
    if (path.is_assigned) assigned_.insert(resolver.ends().begin(), resolver.ends().end());
    AddAssignedAttribute(path, attributes_);
  }
  return entry->second = {foreign.begin(), foreign.end()};
}

}  // namespace gnomon::infer
