// What the globals of the user's modules lead to, through the statements that bind them and all
// that those mention in turn. Each global is visited once, however many statements ask.

#ifndef GNOMON_INFER_REACH_H_
#define GNOMON_INFER_REACH_H_

#include <bitset>
#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gnomon/infer/session.h"

namespace gnomon::infer {

class Reach {
 public:
  // Whether a global with a cell is reached, and then whether each of the words is spelled.
  using Marks = std::bitset<128>;

  Reach(const Session& session, std::vector<std::string_view> words);

  // For a statement that reads these globals of its module, and those of others that it mentions.
  Marks From(Module& module, const Module::Statement& statement,
             std::span<const std::string> names);

  static bool HasCell(const Marks& marks) { return marks[0]; }
  bool Spells(const Marks& marks, std::string_view word) const;

 private:
  // A global or a statement.
  struct Vertex {
    Marks marks;
    std::vector<Vertex*> readers;
  };

  Vertex& Add(Module& module, const Module::Statement& statement,
              std::span<const std::string> names);
  Vertex& VertexOf(const Global& global);
  Vertex& VertexOf(Module& module, const Module::Statement& binder);
  static void Connect(Vertex& reader, Vertex& read);

  const Session& session_;
  std::vector<std::string_view> words_;
  std::deque<Vertex> vertices_;
  absl::flat_hash_map<Global, Vertex*> globals_;
  absl::flat_hash_map<const Module::Statement*, Vertex*> binders_;
  std::vector<Global> unexplored_;
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_REACH_H_
