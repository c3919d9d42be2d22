// How the user's modules refer to one another, as far as their syntax shows.
//
// A run must not miss a top-level statement that changes what the entry reads, whichever module has
// it. A search for bugs cannot afford to read every import, and takes each module by itself.

#ifndef GNOMON_INFER_LINKS_H_
#define GNOMON_INFER_LINKS_H_

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gnomon/infer/module.h"

namespace gnomon::infer {

class World;

using Global = std::pair<Module*, std::string>;

class Links {
 public:
  explicit Links(World& world) : world_(world) {}

  // If not, the answers below are empty.
  bool AreFollowed() const;
  // Whether the imports are so large that only the links of the entry's module are followed.
  bool AreCutShort() const;
  // Covers the modules in use that are new, and all that they are certain to import.
  void Update();
  bool Covers(const Module& module) const { return covered_.contains(&module); }

  // The globals of other modules that the statement, or a function that it defines, mentions.
  std::span<const Global> From(Module& module, const Module::Statement& statement);
  // Whether some statement assigns an attribute of the global, or the global as its module's.
  bool IsAssigned(const Global& global) const;
  // Whether some statement, of this module or a covered one, assigns an attribute of this name, of
  // anything but `self`.
  bool IsAssignedAttribute(const Module& module, std::string_view name);

 private:
  // Counts the module among those that are read. False if it is one too many.
  bool Admit(const Module& module);

  World& world_;
  std::set<const Module*> read_;
  size_t bytes_read_ = 0;
  std::set<const Module*> covered_;
  std::map<const Module::Statement*, std::vector<Global>> mentioned_;
  std::set<Global> assigned_;
  std::set<const Module*> held_;  // As values, so that any variable may stand for them.
  std::set<std::string, std::less<>> attributes_;
  std::set<const Module*> searched_;  // For attributes alone, since they are not covered.
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_LINKS_H_
