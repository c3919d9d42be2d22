// The definitions that a program is made of. They outlive the attempts to infer it (session.h).

#ifndef GNOMON_INFER_WORLD_H_
#define GNOMON_INFER_WORLD_H_

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gnomon/core/graph.h"
#include "gnomon/infer/infer.h"
#include "gnomon/infer/links.h"
#include "gnomon/infer/liveness.h"
#include "gnomon/infer/module.h"
#include "gnomon/infer/term.h"

namespace gnomon::infer {

// The code of a function, and where it was defined.
struct Routine {
  const graph::Function* function = nullptr;
  Module* module = nullptr;
  Class* owner = nullptr;  // The class whose body it is in, for `super()`.
};

struct Class {
  std::string name;
  std::string qualifier;  // See `graph::Function::Header`.
  Span span;
  bool in_library = false;
  std::vector<Class*> order;  // The method resolution order, from the class itself.
  std::map<std::string, Term, std::less<>> attributes;  // Each is static.

  // The attribute as the class inherits it, from the classes after `after` if that is given.
  Term Find(std::string_view attribute, const Class* after = nullptr) const;
  bool Inherits(const Class* base) const;
};

class World {
 public:
  World(const graph::Module& main, bool as_script, const InferOptions& options);

  const InferOptions& options() const { return options_; }
  // Whether the function is to run for a host, and not merely to be analysed.
  bool RunsForHost() const;
  Module& main() { return modules_.front(); }
  Module& builtins() { return *Import("builtins"); }
  // The library's module of this absolute name, or else the user's. Null if there is neither.
  Module* Import(std::string_view name);
  // In the order in which they were first imported.
  std::deque<Module>& modules() { return modules_; }
  Links& links() { return links_; }
  Module* ModuleOf(const Source* source);
  // A module of the host, as the functions of one source see it, or as its importers do.
  Module* MirrorOf(int host_object, const graph::Module* parsed = nullptr);

  // The library's globals that every attempt finds the same. A term is null if there is none.
  absl::flat_hash_map<std::string, Term>& SettledIn(const Module& module) {
    return settled_[&module];
  }

  Class* NewClass() { return &classes_.emplace_back(); }
  const Routine* RoutineFor(const Routine& routine);
  const Liveness& LivenessOf(const graph::Body& body);

 private:
  Module* Load(const std::string& name);

  const InferOptions& options_;
  std::deque<Module> modules_;
  absl::flat_hash_map<std::string, Module*> imported_;
  Links links_{*this};
  absl::flat_hash_map<const Module*, absl::flat_hash_map<std::string, Term>> settled_;
  std::map<std::pair<int, const Source*>, Module*> mirrors_;
  std::deque<Class> classes_;
  std::map<std::tuple<const graph::Function*, Class*>, Routine> routines_;
  std::map<const graph::Body*, Liveness> liveness_;
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_WORLD_H_
