#ifndef GNOMON_DEBUG_LEGEND_H_
#define GNOMON_DEBUG_LEGEND_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gnomon/ir/program.h"

namespace gnomon::debug {

// A value of a program.
struct ValueRef {
  const ir::Function* function;
  ir::ValueId id;
};

// Whether the node only passes its operand on, and so is never shown.
bool IsTransparent(const ir::Node& node);
// Whether the node is a number or a size, which is spelled out wherever it is used.
bool IsLiteral(const ir::Node& node);
// The node's operation as a user of NumPy would call it: "log", "where", "broadcast".
std::string OperationOf(const ir::Function& function, const ir::Node& node);

// How trees, steps and drawings speak of the values of a program, which must outlive it.
class Legend {
 public:
  struct Entry {
    ir::ValueId shown = ir::kNoValue;  // The value itself, or the one that it passes on.
    int number = -1;                   // Unique in the program. A literal has none.
    // What defines it, or else the loop whose parameter it is. Null for a function's parameter.
    const ir::Node* node = nullptr;
    int position = 0;  // Among those results or parameters.
    bool is_parameter = false;
    std::string variable;
    ir::ValueId typed = ir::kNoValue;  // The form of it whose type tells the most.

    // The number of the first of those results or parameters. One of a function stands alone.
    int FirstOfNode() const { return node == nullptr ? number : number - position; }
  };

  explicit Legend(const ir::Program& program);

  // Those that the entry reaches, beginning with it.
  const std::vector<const ir::Function*>& functions() const { return functions_; }
  // The values that have a number, in its order, which is that of the program.
  const std::vector<ValueRef>& numbered() const { return numbered_; }
  // That of the value which is shown in its place.
  const Entry& operator[](ValueRef value) const;

  // "loss", or "loss.2" for the second function of that name.
  const std::string& NameOf(const ir::Function& function) const;
  // "#7", or the text of a literal.
  std::string IdOf(ValueRef value) const;
  // Whether that variable of the user's holds it, or that operation makes it.
  bool IsCalled(ValueRef value, std::string_view name) const;
  std::string TypeOf(ValueRef value) const;
  ir::Site SiteOf(ValueRef value) const;
  // The operation with what its operands do not tell: "sum over axis 1", "call loss".
  std::string Describe(const ir::Function& function, const ir::Node& node) const;
  // "#7 y = log", "#0 x".
  std::string Describe(ValueRef value) const;

 private:
  struct Table {
    std::string name;
    std::vector<Entry> entries;
  };

  void Enter(const ir::Function& function, ir::RegionId region, const ir::Node* owner);
  void NameCarries(const ir::Function& function, const ir::Node& loop);
  void Add(ValueRef value, Entry entry);
  Dim Named(const ir::Function& function, const Dim& dim) const;

  const ir::Program& program_;
  std::vector<const ir::Function*> functions_;
  std::vector<ValueRef> numbered_;
  absl::flat_hash_map<const ir::Function*, Table> tables_;
};

}  // namespace gnomon::debug

#endif  // GNOMON_DEBUG_LEGEND_H_
