#ifndef GNOMON_INFER_MODULE_H_
#define GNOMON_INFER_MODULE_H_

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/graph.h"
#include "gnomon/infer/annotation.h"

namespace gnomon::infer {

// The top-level statements of a module, indexed by the names they bind, so that each can be
// evaluated when it is first needed.
class Module {
 public:
  struct Statement {
    struct Import {
      std::string name;  // Absolute. It may not be that of a module.
      bool is_certain;
    };

    const graph::Function* top_level = nullptr;
    graph::NodeId node = graph::kAbsent;
    std::vector<std::string> binds;     // Also the names whose attributes or elements it assigns.
    std::vector<std::string> updates;   // Those latter ones.
    std::vector<std::string> mentions;  // The globals that running it reads.
    std::vector<std::string> defers;    // The globals that the functions it defines mention.
    std::vector<std::string> star_imports;
    std::vector<Import> imports;  // In one of the user's modules.

    const graph::Node& operator*() const { return top_level->body()[node]; }
    // The globals that it may read, itself or through the functions that it defines.
    std::vector<std::string> Reads() const;
    // The same for one of its expressions.
    std::vector<std::string> ReadsOf(graph::NodeId part) const;
    // Whether it runs each of its parts once.
    bool IsStraight() const;
    // The expression that it assigns to one plain name, if that is what it does.
    const graph::Node* AssignedValue() const;
  };

  // One of the user's modules, or the syntax error that keeps it from being one.
  // The statements of a script include those of its `__main__` block.
  Module(std::string name, bool is_package, graph::Module parsed, bool is_script = false);
  Module(std::string name, bool is_package, Diagnostic error);
  // A module of the library. Each definition is parsed when it is first looked up.
  Module(std::string name, bool is_package, std::shared_ptr<const Source> source);

  // Makes this a view of a module that has run in the host (host.h), whose statements do not run
  // again. Several sources may share its globals, as the cells of a notebook do; `home` has those.
  void Mirror(int host_object, Module* home) {
    host_object_ = host_object;
    home_ = home;
  }
  std::optional<int> host_object() const { return host_object_; }
  Module& home() { return home_ == nullptr ? *this : *home_; }

  const std::string& name() const { return name_; }
  bool in_library() const { return in_library_; }
  bool is_script() const { return is_script_; }
  // Whether analysis has come to an import of it, or to one of its globals.
  bool is_used() const { return is_used_; }
  void MarkUsed() { is_used_ = true; }
  // For one of the user's.
  const std::vector<graph::Module>& parsed() const { return parsed_; }
  const graph::Function& top_level() const { return *parsed_.front().top_level; }
  const std::shared_ptr<const Source>& source() const { return source_; }
  const std::optional<Diagnostic>& error() const { return error_; }
  // The absolute name of a module that this one imports.
  std::string Resolve(std::string_view imported) const;

  // In the order of the source.
  std::span<const Statement* const> BindersOf(std::string_view name);
  const std::deque<Statement>& statements() const { return statements_; }
  // All that its statements bind, in no order.
  std::vector<std::string> Names() const;
  // Whether a function may assign the name through a `global` declaration.
  bool IsAssignedByFunction(std::string_view name) const;
  // For a module of the library: whether the name comes from an import, and not a definition.
  bool Imports(std::string_view name) const { return library_imports_.contains(name); }
  bool IsMentionedByFunction(std::string_view name) const;
  // Whether it has a way to make globals that no statement names, such as `globals()`.
  bool IsOpenEnded() const;
  const Annotation& AnnotationFor(std::string_view text);
  // The modules of `from ... import *`, by absolute name.
  const std::vector<std::string>& star_imports() const { return star_imports_; }
  // For one of the user's, the statements that have those.
  const std::vector<const Statement*>& star_importers() const { return star_importers_; }

 private:
  struct Range {
    uint32_t begin;
    uint32_t end;
  };

  void Index(graph::Module parsed);
  void AddStatements(const graph::Function& top_level, graph::NodeId block);
  void BindConfiguredClasses(const graph::Body& body, graph::NodeId id, Statement& statement);
  void AddImports(graph::NodeId id, bool is_certain, Statement& statement) const;
  void IndexLibrary();
  void IndexImport(Range range);
  void ParseLibrary(Range range);

  std::string name_;
  bool is_package_;
  bool in_library_ = false;
  bool is_script_ = false;
  bool is_used_ = false;
  std::optional<int> host_object_;
  Module* home_ = nullptr;
  std::shared_ptr<const Source> source_;
  std::optional<Diagnostic> error_;
  std::vector<graph::Module> parsed_;
  std::deque<Statement> statements_;
  absl::flat_hash_map<std::string, std::vector<const Statement*>> binders_;
  absl::flat_hash_map<std::string_view, Range> unparsed_;
  absl::flat_hash_set<std::string_view> library_imports_;
  std::set<std::string, std::less<>> assigned_by_functions_;
  std::set<std::string, std::less<>> mentioned_by_functions_;
  std::vector<std::string> star_imports_;
  std::vector<const Statement*> star_importers_;
  std::map<std::string, Annotation, std::less<>> annotations_;
};

// The modules that an import of this absolute name runs: "a" and "a.b" for "a.b".
std::vector<std::string> WithPackages(std::string_view name);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_MODULE_H_
