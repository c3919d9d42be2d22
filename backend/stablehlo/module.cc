#include "gnomon/backend/stablehlo/module.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gnomon/backend/stablehlo/elementwise.h"
#include "gnomon/backend/stablehlo/translator.h"
#include "gnomon/core/value.h"

namespace gnomon::stablehlo {
namespace {

constexpr std::string_view kSymbolicSize = "take an array whose size is not a constant";
constexpr std::string_view kUnion = "take or return a value whose type is chosen at run time";

std::string PathOfPart(const AbstractValue& whole, const std::string& path, size_t position) {
  const auto* record = whole.As<abstract::Record>();
  if (record == nullptr) return absl::StrCat(path, ".", position);
  return absl::StrCat(path, ".", Value::Labels::TextOf(record->keys[position]));
}

std::string Comment(std::string_view text) {
  return absl::StrCat("// ", absl::StrReplaceAll(text, {{"\n", " "}, {"\r", " "}}), "\n");
}

class ModuleWriter {
 public:
  ModuleWriter(const ir::Program& program, int64_t capacity)
      : program_(program),
        signature_(program.signature),
        span_(program[program.entry].span()),
        translator_(program, writer_, capacity) {}

  Module Write() && {
    writer_.set_span(span_);
    for (const std::string& symbol : signature_.symbols) {
      if (symbol != ir::Signature::kEntropy) translator_.Refuse(span_, kSymbolicSize);
      Receive(IntType(), symbol);
    }
    for (const auto& [name, type] : signature_.parameters) Receive(type, name);
    if (!translator_.violations().empty()) return {.violations = translator_.violations()};
    const std::string body = writer_.Block([&] { Run(); });
    return {Text(body), translator_.violations()};
  }

 private:
  struct Port {
    std::string path;
    Array array;
  };
  using Ports = std::vector<Port>;

  // Zeros of the type of a scalar or an array, if its sizes are constants.
  std::optional<Array> LeafOf(const AbstractValue& type) {
    if (const auto* scalar = type.As<abstract::Scalar>()) return writer_.Zeros(scalar->dtype, {});
    const auto* array = type.As<abstract::Array>();
    if (array == nullptr || !std::ranges::all_of(array->shape, &Dim::is_constant))
      return std::nullopt;
    Sizes sizes;
    for (const Dim& size : array->shape) sizes.push_back(std::max<int64_t>(size.offset(), 0));
    return writer_.Zeros(array->dtype, std::move(sizes));
  }

  void Receive(const AbstractValue& type, const std::string& path) {
    const auto* scalar = type.As<abstract::Scalar>();
    if (scalar != nullptr && scalar->constant) {
      leaves_.push_back({path, writer_.Constant(*scalar->constant)});
    } else if (const std::optional<Array> leaf = LeafOf(type)) {
      leaves_.push_back({path, writer_.Fresh(leaf->dtype, leaf->sizes)});
      parameters_.push_back(leaves_.back());
    } else if (type.Is<abstract::Union>()) {
      translator_.Refuse(span_, kUnion, absl::StrCat("`", path, "` is ", type.ToString()));
    } else if (type.Is<abstract::Array>() || type.Is<abstract::List>()) {
      translator_.Refuse(span_, kSymbolicSize);
    } else {
      const std::vector<AbstractValue> parts = type.Children();
      for (size_t i = 0; i < parts.size(); ++i) Receive(parts[i], PathOfPart(type, path, i));
    }
  }

  void Run() {
    Data arguments;
    for (const Port& leaf : leaves_) arguments.push_back(Datum::Of(leaf.array));
    const Data yields = translator_.Call(program_.entry, std::move(arguments));
    std::span<const Datum> rest = yields;
    results_ = Send(signature_.result, "result", rest);
    for (const int position : signature_.written) {
      const Port& old = leaves_[signature_.symbols.size() + position];
      results_.push_back({old.path + ", as it is left", Take(old.array, rest)});
    }
    results_.push_back({"status", translator_.status()});
    writer_.Define({}, "func.return", ArraysOf(results_));
  }

  Array Take(const Array& like, std::span<const Datum>& rest) {
    const Datum& leaf = rest.front();
    rest = rest.subspan(1);
    if (leaf.is_blank()) return like;
    if (leaf.array.sizes == like.sizes) return leaf.array;
    translator_.Refuse(span_, kChangingSize);
    return like;
  }

  // Consumes the leaves of a value of the type.
  Ports Send(const AbstractValue& type, const std::string& path, std::span<const Datum>& rest) {
    if (const std::optional<Array> leaf = LeafOf(type)) return {{path, Take(*leaf, rest)}};
    if (type.Is<abstract::Union>()) return SendUnion(type, path, rest);
    if (type.Is<abstract::Array>() || type.Is<abstract::List>()) {
      translator_.Refuse(span_, "hold an array whose size depends on the data");
      rest = rest.subspan(ir::LeavesOf(type).size());
      return {};
    }
    Ports ports;
    const std::vector<AbstractValue> parts = type.Children();
    for (size_t i = 0; i < parts.size(); ++i) {
      for (Port& port : Send(parts[i], PathOfPart(type, path, i), rest)) ports.push_back(port);
    }
    return ports;
  }

  // Members such as `float` and `f64` are the same tensor.
  Ports SendUnion(const AbstractValue& type, const std::string& path,
                  std::span<const Datum>& rest) {
    const Array tag = Take(writer_.Int(0), rest);
    const std::vector<AbstractValue> members = type.Children();
    Ports chosen;
    for (int64_t m = 0, possible = 0; m < std::ssize(members); ++m) {
      if (m < tag.bounds.low || m > tag.bounds.high) {
        rest = rest.subspan(ir::LeavesOf(members[m]).size());
        continue;
      }
      const Ports other = Send(members[m], path, rest);
      if (possible++ == 0) {
        chosen = other;
        continue;
      }
      if (TypesText(ArraysOf(other)) != TypesText(ArraysOf(chosen))) {
        translator_.Refuse(span_, kUnion, "the result is " + signature_.result.ToString());
        continue;
      }
      for (size_t i = 0; i < chosen.size(); ++i) {
        chosen[i].array = Select(tag == writer_.Int(m), other[i].array, chosen[i].array);
      }
    }
    return chosen;
  }

  static Arrays ArraysOf(const Ports& ports) {
    Arrays arrays;
    for (const Port& port : ports) arrays.push_back(port.array);
    return arrays;
  }

  std::string Text(std::string_view body) const {
    std::string text = Comment(signature_.name + ", exported by Gnomon");
    std::vector<std::string> declarations;
    for (const auto& [path, array] : parameters_) {
      text += Comment(absl::StrCat("argument ", declarations.size(), ": ", path));
      declarations.push_back(absl::StrCat(array.name, ": ", array.TypeText()));
    }
    for (int i = 0; const Port& port : results_) {
      text += Comment(absl::StrCat("result ", i++, ": ", port.path));
    }
    for (int i = 0; const Diagnostic& failure : translator_.failures()) {
      const std::string rendered = Render(failure);
      text += Comment(absl::StrCat("status ", ++i, ": ", rendered.substr(0, rendered.find('\n'))));
    }
    return absl::StrCat(text, "module @", Quoted(signature_.name), " {\n  func.func public @main(",
                        absl::StrJoin(declarations, ", "), ") -> (", TypesText(ArraysOf(results_)),
                        ") {\n", body, "  }\n}\n");
  }

  const ir::Program& program_;
  const ir::Signature& signature_;
  const Span span_;
  Writer writer_;
  Translator translator_;
  Ports leaves_;  // All that the entry takes, constants included.
  Ports parameters_;
  Ports results_;
};

}  // namespace

Module WriteModule(const ir::Program& program, int64_t capacity) {
  return ModuleWriter(program, capacity).Write();
}

}  // namespace gnomon::stablehlo
