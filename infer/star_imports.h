// `from module import *`, whose names no statement spells out.

#ifndef GNOMON_INFER_STAR_IMPORTS_H_
#define GNOMON_INFER_STAR_IMPORTS_H_

#include <span>
#include <string>

#include "gnomon/infer/context.h"

namespace gnomon::infer {

// The module that binds the name, as `importer` has it after importing all of each of these in
// turn. Null if they do not give it the name.
Module* ExporterOf(World& world, std::span<const std::string> imported, const std::string& name,
                   const Module& importer);

// Whether it matters when the global is read: a star import replaces what a statement has bound, or
// the top level may see a builtin or an import before it is replaced.
bool DependsOnOrder(World& world, Module& module, const std::string& name);

// Assigns those of its names that are in cells. The others are found when they are read.
bool ImportAll(Context& c, const graph::Node& statement);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_STAR_IMPORTS_H_
