#include "gnomon/infer/boundary.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/core/value.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/host.h"
#include "gnomon/infer/open_record.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/structure_hint.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using Form = StructureHint::Form;

// The integer that Python prints as this text.
std::optional<int64_t> IntegerIn(std::string_view text) {
  int64_t integer = 0;
  if (absl::SimpleAtoi(text, &integer) && absl::StrCat(integer) == text) return integer;
  return std::nullopt;
}

std::string PartName(const std::string& whole, const AbstractValue& type, size_t position) {
  if (type.Is<abstract::Union>()) return whole;
  const auto* record = type.As<abstract::Record>();
  return record == nullptr
             ? absl::StrCat(whole, ".", position)
             : absl::StrCat(whole, ".", Value::Labels::TextOf(record->keys[position]));
}

// Turns declared types into parameters of the entry, and into terms over those.
class Receiver {
 public:
  Receiver(Context& c, ir::Signature& signature) : c_(c), signature_(signature) {}

  // Each declared size is a parameter, ahead of all the others.
  void DeclareSizes(const std::string& name, const AbstractValue& type) {
    for (size_t i = 0; const AbstractValue& child : type.Children()) {
      DeclareSizes(PartName(name, type, i++), child);
    }
    const auto* array = type.As<abstract::Array>();
    for (size_t axis = 0; array != nullptr && axis < array->shape.size(); ++axis) {
      array->shape[axis].ForEachSymbol([&](const Symbol& symbol) {
        const auto [entry, is_new] = sizes_.try_emplace(symbol.name);
        if (is_new) {
          entry->second = c_.builder().AddParameter(ir::Type::Scalar(kI64), symbol.name);
          signature_.symbols.push_back(symbol.name);
          const bool may_be_related = c_.session.world.RunsForHost();
          c_.symbols[entry->second] = {
              may_be_related ? SymbolInfo::Kind::kCount : SymbolInfo::Kind::kDeclared, symbol.name};
          c_.NewCount(entry->second);
        }
        std::string& origin = c_.symbols[entry->second].origin;
        if (origin.empty() && array->shape[axis].AsSymbol() != nullptr) {
          origin = absl::StrCat("axis ", axis, " of the argument `", name, "`");
        }
      });
    }
  }

  // Settles the records in `type`. The term is null if a constructor does not return.
  absl::StatusOr<Term> Receive(const std::string& name, AbstractValue& type,
                               const AnnotationText& annotation) {
    if (type.Is<abstract::None>()) return None();
    if (type.Is<abstract::Unknown>())
      return Unsupported(c_, absl::StrCat("`", name, "` having no known type"));
    if (const auto* text = type.As<abstract::String>(); text != nullptr && text->value)
      return Text(*text->value);
    if (const auto* scalar = type.As<abstract::Scalar>()) return ReceiveScalar(name, *scalar);
    if (const auto* array = type.As<abstract::Array>()) return ReceiveArray(name, *array);
    if (const auto* record = type.As<abstract::Record>()) {
      GNOMON_ASSIGN_OR_RETURN(const Structure structure, Settle(name, *record, annotation));
      return ReceiveStructure(name, structure, type);
    }
    if (type.Is<abstract::Tuple>()) {
      StructureHint hint = ReadHint(c_, annotation);
      hint.form = Form::kTuple;
      return ReceiveStructure(name, {hint, Value::Labels::OfList(type.Children().size()).keys},
                              type);
    }
    if (!type.Is<abstract::Union>()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the argument `", name, "` cannot be of type ", type.ToString()));
    }
    Choice choice{c_.NewCount(AddLeaf(ir::Type::Scalar(kI64), ""))};
    abstract::Union settled = *type.As<abstract::Union>();
    for (AbstractValue& member : settled.members) {
      GNOMON_ASSIGN_OR_RETURN(choice.members.emplace_back(), Receive(name, member, annotation));
      if (!choice.members.back()) return Term();
    }
    type = AbstractValue::Of(std::move(settled));
    return Term(std::move(choice));
  }

  // The buffer of each array, by its position among the leaves.
  const std::map<int, ObjectId>& buffers() const { return buffers_; }

 private:
  // What holds the parts of an argument, and their keys as its record spells them.
  struct Structure {
    StructureHint hint;
    std::vector<std::string> keys;
  };

  absl::StatusOr<Structure> Settle(const std::string& name, const abstract::Record& record,
                                   const AnnotationText& annotation) {
    Structure structure{ReadHint(c_, annotation), record.keys};
    auto& [hint, keys] = structure;
    const bool is_open = record.name == kAsAnnotated || record.name == kAsDefined;
    const bool is_sequence = keys == Value::Labels::OfList(keys.size()).keys;
    const auto misfit = [&](std::string_view what, std::string_view why) {
      return absl::InvalidArgumentError(
          absl::StrCat("the argument `", name, "` cannot be made a `", what, "`: ", why));
    };
    if (record.name.empty() || record.name == Value::Labels::kList) {
      hint.form = record.name.empty() ? Form::kDict : Form::kList;
      return structure;
    }
    if (!is_open) {
      hint = ReadHint(c_, {record.name, &c_.session.world.main()});
      if (hint.form != Form::kClass) return misfit(record.name, "the module has no such class");
    } else if (hint.form == Form::kNone) {
      if (record.name == kAsDefined) hint.type = ClassWithFields(c_, keys);
      hint.form = hint.type != nullptr ? Form::kClass : is_sequence ? Form::kList : Form::kDict;
    }
    if (hint.form == Form::kDict) {
      const bool has_texts = hint.arguments.size() == 2 && hint.arguments.front().text == "str";
      const auto is_integer = [](const std::string& key) { return IntegerIn(key).has_value(); };
      if (has_texts || !std::ranges::all_of(keys, is_integer)) {
        for (std::string& key : keys) key = Value::Labels::KeyFor(key);
      }
    } else if (hint.form == Form::kClass) {
      const auto fields = is_sequence ? FieldsOf(c_, hint.type) : std::nullopt;
      if (fields && fields->size() >= keys.size()) {
        std::copy_n(fields->begin(), keys.size(), keys.begin());
      }
      const std::string why = WhyNotFields(c_, hint.type, keys);
      if (!why.empty()) return misfit(hint.type->name, why);
    } else if (!is_sequence) {
      return misfit(annotation.text, absl::StrCat("its keys are ", absl::StrJoin(keys, ", "),
                                                  " and not 0, 1, 2..."));
    }
    return structure;
  }

  absl::StatusOr<Term> ReceiveStructure(const std::string& name, const Structure& structure,
                                        AbstractValue& type) {
    const auto& [hint, keys] = structure;
    std::vector<AbstractValue> types = type.Children();
    Object dict{.kind = Object::Kind::kDict};
    for (size_t i = 0; i < types.size(); ++i) {
      const std::string_view key = Value::Labels::TextOf(keys[i]);
      const std::optional<int64_t> integer = IntegerIn(keys[i]);
      dict.keys.push_back(integer && hint.form == Form::kDict ? Int{*integer}
                                                              : Text(std::string(key)));
      GNOMON_ASSIGN_OR_RETURN(dict.parts.emplace_back(),
                              Receive(PartName(name, type, i), types[i], hint.OfPart(c_, key, i)));
      if (!dict.parts.back()) return Term();
    }
    if (hint.form == Form::kTuple || hint.form == Form::kList) {
      type = hint.form == Form::kTuple ? TupleOf(std::move(types)) : ListOf(std::move(types));
      return hint.form == Form::kTuple ? Tuple(dict.parts) : NewList(c_, dict.parts);
    }
    const bool is_dict = hint.form == Form::kDict;
    type = AbstractValue::Of(abstract::Record{is_dict ? "" : hint.type->name, keys, types});
    const Term fields = Ref{c_.Allocate(std::move(dict))};
    return is_dict ? fields : CallLibrary(c_, "_entry", "instantiate", {Atom(hint.type), fields});
  }

  ValueId AddLeaf(ir::Type type, const std::string& name) {
    ++leaf_count_;
    return c_.builder().AddParameter(std::move(type), name);
  }

  Term ReceiveScalar(const std::string& name, const abstract::Scalar& type) {
    const ValueId value = AddLeaf(ir::Type::Scalar(type.dtype), name);
    if (!type.weak || type.dtype != kI64) {
      // A derivative needs a variable, so only what cannot have one stays a constant.
      const bool is_constant = type.constant && !IsInexact(type.dtype);
      return Scalar{type.dtype, type.weak, is_constant ? type.constant : std::nullopt,
                    is_constant ? ir::kNoValue : value};
    }
    if (type.constant) return Int{type.constant->AsInt()};
    c_.symbols[value] = {.name = name, .origin = "an argument"};
    if (!sizes_.contains(name)) return Int{ir::SymbolFor(value)};
    // An `int` that has the name of a declared size is that size.
    const Dim size = ir::SymbolFor(sizes_.at(name));
    c_.builder().Check(
        c_.builder().Test(Equal(size, ir::SymbolFor(value))),
        {Code::kShapeMismatch, absl::StrCat("`", name, "` is {}, but the size of that name is {}")},
        {value, sizes_.at(name)});
    return Int{size};
  }

  Term ReceiveArray(const std::string& name, const abstract::Array& type) {
    Shape shape;
    for (const Dim& size : type.shape) {
      shape.push_back(
          size.Substitute([&](const Symbol& s) { return ir::SymbolFor(sizes_.at(s.name)); }));
      if (!c_.state.facts.Proves(AtLeast(shape.back(), 0)))
        c_.state.facts.Assume(AtLeast(shape.back(), 0));
    }
    const int position = leaf_count_;
    Term array = NewArray(c_, AddLeaf(ir::Type::Array(type.dtype, shape), name), type.layout);
    buffers_[position] = array.As<Array>()->buffer;
    return type.family == Family::kTorch ? NewTensor(c_, array) : array;
  }

  Context& c_;
  ir::Signature& signature_;
  std::map<std::string, ValueId> sizes_;
  std::map<int, ObjectId> buffers_;
  int leaf_count_ = 0;
};

AnnotationText AnnotationOf(const Term& callee, const std::string& name) {
  const Compound* closure = callee.As(Compound::Form::kClosure);
  if (closure == nullptr) return {};
  for (const graph::Parameter& parameter : closure->routine->function->header().parameters) {
    if (parameter.name != name || parameter.annotation.source == nullptr) continue;
    return {std::string(parameter.annotation.text()), closure->routine->module};
  }
  return {};
}

}  // namespace

absl::StatusOr<Received> ReceiveArguments(Context& c, const Term& callee,
                                          ir::Signature& signature) {
  Receiver receiver(c, signature);
  for (const auto& [name, type] : signature.parameters) receiver.DeclareSizes(name, type);
  Terms arguments;
  for (auto& [name, type] : signature.parameters) {
    GNOMON_ASSIGN_OR_RETURN(arguments.emplace_back(),
                            receiver.Receive(name, type, AnnotationOf(callee, name)));
    if (!arguments.back()) return Received{.has_failed = true};
  }
  return Received{std::move(arguments), receiver.buffers()};
}

Term ReceiveEntropy(Context& c) {
  ir::Program& program = c.session.program;
  // Any other function that asks is thrown away, since it only evaluates a global.
  if (program.functions.empty() || &c.function != &program[program.entry]) return Int{0};
  // The globals are made before the arguments are received, so this is the first parameter.
  if (program.signature.symbols.empty()) {
    program.signature.symbols.emplace_back(ir::Signature::kEntropy);
    ir::Builder(c.function, ir::Function::kBody).AddParameter(ir::Type::Scalar(kI64), "entropy");
  }
  return Int{ir::SymbolFor(c.function.parameters().front())};
}

}  // namespace gnomon::infer
