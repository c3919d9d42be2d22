#include "gnomon/infer/conjure.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;
using Kind = Annotation::Kind;

// Classes nest deeper than this only if they are recursive.
constexpr int kMaxDepth = 6;

Dim NewSymbol(Context& c, SymbolInfo info) {
  const ValueId value = c.function.NewValue(ir::Type::Scalar(kI64));
  const bool is_size = info.kind != SymbolInfo::Kind::kInteger;
  c.symbols[value] = std::move(info);
  return is_size ? c.NewCount(value) : ir::SymbolFor(value);
}

Term NewArrayOf(Context& c, DType dtype, const Shape& shape, Family family) {
  for (const Dim& size : shape) {
    if (!c.state.facts.Proves(AtLeast(size, 0))) c.state.facts.Assume(AtLeast(size, 0));
  }
  const Term array = NewResult(c, c.function.NewValue(ir::Type::Array(dtype, shape)));
  return family == Family::kTorch ? NewTensor(c, array) : array;
}

class Conjurer {
 public:
  Conjurer(Context& c, NamedSizes& sizes) : c_(c), sizes_(sizes) {}

  Term Make(Module& module, const Annotation& annotation, const std::string& name) {
    switch (annotation.kind) {
      case Kind::kAnything:
        return Unknown();
      case Kind::kNone:
        return None();
      case Kind::kNumber:
        return MakeNumber(annotation.dtypes.front(), name);
      case Kind::kArray:
        return MakeArray(module, annotation, name);
      case Kind::kClass:
        return MakeInstance(FindGlobal(c_, module, annotation.class_name), name);
      default:
        break;
    }
    const bool is_tuple = annotation.kind == Kind::kTuple;
    Terms parts;
    for (const Annotation& part : annotation.parts) {
      const Term made =
          Make(module, part, is_tuple ? absl::StrCat(name, "[", parts.size(), "]") : name);
      if (!is_tuple && made.is_unknown()) return made;
      const auto* choice = is_tuple ? nullptr : made.As<Choice>();
      for (const Term& member : choice != nullptr ? choice->members : Terms{made})
        parts.push_back(member);
    }
    if (is_tuple) return Tuple(std::move(parts));
    return parts.size() == 1 ? parts[0] : Choice{NewSymbol(c_, {SymbolInfo::Kind::kCount}), parts};
  }

 private:
  Term MakeNumber(DType dtype, const std::string& name) {
    if (dtype != kI64)
      return Scalar{
          .dtype = dtype, .weak = true, .value = c_.function.NewValue(ir::Type::Scalar(dtype))};
    const auto [entry, is_new] = sizes_.try_emplace(name);
    if (is_new) entry->second.value = NewSymbol(c_, {.name = name, .origin = "an argument"});
    return Int{entry->second.value};
  }

  Term MakeArray(Module& module, const Annotation& annotation, const std::string& name) {
    const auto is_unlike_first = [&](DType dtype) {
      return KindOf(dtype) != KindOf(annotation.dtypes[0]);
    };
    c_.session.is_guessing |=
        annotation.is_foreign || std::ranges::any_of(annotation.dtypes, is_unlike_first);
    Shape shape;
    for (const Annotation::Axis& axis : annotation.axes) {
      const std::string origin = absl::StrCat("axis ", shape.size(), " of `", name, "`");
      const auto size_named = [&](const Symbol& symbol) {
        return SizeNamed(module, symbol.name, axis.size->AsSymbol() != nullptr ? origin : "");
      };
      shape.push_back(axis.size ? axis.size->Substitute(size_named)
                                : NewSymbol(c_, {SymbolInfo::Kind::kCount}));
    }
    return NewArrayOf(c_, annotation.dtypes.front(), shape, annotation.family);
  }

  Dim SizeNamed(Module& module, const std::string& name, const std::string& origin) {
    if (const auto known = sizes_.find(name); known != sizes_.end()) return known->second.value;
    if (!module.BindersOf(name).empty()) {
      const Term global = FindGlobal(c_, module, name);
      if (global.Is<Int>() && IsStatic(global)) return global.As<Int>()->value;
    }
    return sizes_[name].value = NewSymbol(c_, {SymbolInfo::Kind::kDeclared, name, origin});
  }

  // Only a dataclass or a named tuple declares all that its instances hold.
  Term MakeInstance(const Term& definition, const std::string& name) {
    Class* type = definition.Is<Class*>() ? *definition.As<Class*>() : nullptr;
    if (type == nullptr || type->in_library || depth_ == kMaxDepth) return Unknown();
    const bool is_tuple = type->Inherits(LibraryClass(c_, "builtins", "tuple"));
    if (!type->Find(is_tuple ? "_fields" : "_dataclass_fields")) return Unknown();
    const Scoped deeper(depth_, depth_ + 1);
    Object instance{.kind = Object::Kind::kInstance, .type = type};
    for (auto base = type->order.rbegin(); base != type->order.rend(); ++base) {
      if (!(*base)->in_library) AddFields(**base, name, instance);
    }
    if (is_tuple) {
      const bool is_whole = ElementsOf(c_, type->Find("_fields"))->size() == instance.parts.size();
      return is_whole ? Compound{Compound::Form::kTuple, instance.parts, type} : Unknown();
    }
    // Its methods may have given it more attributes.
    instance.type = c_.session.world.NewClass();
    *instance.type = {
        .name = type->name, .qualifier = type->qualifier, .span = type->span, .order = type->order};
    instance.type->order.insert(instance.type->order.begin(), instance.type);
    instance.type->attributes["__incomplete__"] = Bool(true);
    return Ref{c_.Allocate(std::move(instance))};
  }

  void AddFields(const Class& type, const std::string& name, Object& instance) {
    const auto declared = type.attributes.find("__annotated__");
    Module* module = c_.session.world.ModuleOf(type.span.source);
    if (declared == type.attributes.end() || module == nullptr) return;
    for (const Term& pair : declared->second.As<Compound>()->parts) {
      const Terms& field = pair.As<Compound>()->parts;
      const Annotation& annotation = module->AnnotationFor(*field[1].As<std::string>());
      Term value = Make(*module, annotation, absl::StrCat(name, ".", *field[0].As<std::string>()));
      if (instance.Find(field[0]) < 0) {
        instance.keys.push_back(field[0]);
        instance.parts.emplace_back();
      }
      instance.parts[instance.Find(field[0])] = std::move(value);
    }
  }

  Context& c_;
  NamedSizes& sizes_;
  int depth_ = 0;
};

// Their objects have a `shape` too, and give `*`, `[]` or `transpose` another meaning.
bool UsesUnlikeArrays(const Module& module) {
  constexpr std::string_view kLibraries[] = {"torch",  "pandas", "sparse",
                                             "polars", "xarray", "sympy"};
  return std::ranges::any_of(kLibraries, [&](std::string_view library) {
    return absl::StrContains(module.source()->text(), library);
  });
}

// The size that an expression gives. A variable that is unknown becomes it.
Dim SizeFrom(Context& c, NodeId id, const Term& value) {
  if (const auto* integer = value.As<Int>()) return integer->value;
  const Node& node = (*c.frame)[id];
  const bool is_variable = node.op == Op::kVariable && value.is_unknown();
  Dim size = NewSymbol(c, {SymbolInfo::Kind::kCount, is_variable ? node.name : ""});
  if (is_variable && node.variable.scope != graph::Variable::Scope::kGlobal)
    Assign(c, id, Int{size});
  return size;
}

// The shape that `attribute == value` tells of.
std::optional<Shape> ShapeFrom(Context& c, std::string_view attribute, NodeId value) {
  const Node& node = (*c.frame)[value];
  Shape shape;
  if (attribute == "shape" && node.op == Op::kTuple) {
    for (const NodeId id : node.children) {
      const Term size = (*c.frame)[id].op == Op::kStarred ? Term() : Evaluate(c, id);
      if (!size) return std::nullopt;
      shape.push_back(SizeFrom(c, id, size));
    }
    return shape;
  }
  const Term known = Evaluate(c, value);
  if (const Compound* tuple = known.As(Compound::Form::kTuple);
      attribute == "shape" && tuple != nullptr) {
    for (const Term& size : tuple->parts)
      shape.push_back(size.Is<Int>() ? size.As<Int>()->value
                                     : NewSymbol(c, {SymbolInfo::Kind::kCount}));
    return shape;
  }
  const int64_t rank = attribute == "ndim" ? ConstantInt(known).value_or(0) : 0;
  if (rank <= 0 || rank > kMaxRank) return std::nullopt;
  while (std::ssize(shape) < rank) shape.push_back(NewSymbol(c, {SymbolInfo::Kind::kCount}));
  return shape;
}

}  // namespace

Term Conjure(Context& c, Module& module, const Annotation& annotation, const std::string& name,
             NamedSizes& sizes) {
  c.session.has_conjured = true;
  return Conjurer(c, sizes).Make(module, annotation, name);
}

void LearnFromAssertion(Context& c, NodeId condition) {
  const Node& node = (*c.frame)[condition];
  if (node.op == Op::kAnd) {
    for (const NodeId part : node.children) LearnFromAssertion(c, part);
  }
  if (node.op != Op::kBinary || node.operation != graph::Operator::kEqual) return;
  for (const int side : {0, 1}) {
    const Node& attribute = (*c.frame)[node.children[side]];
    if (attribute.op != Op::kAttribute || (attribute.name != "shape" && attribute.name != "ndim"))
      continue;
    const NodeId variable = attribute.children[0];
    const Node& holder = (*c.frame)[variable];
    if (holder.op != Op::kVariable || !Evaluate(c, variable).is_unknown() ||
        (holder.variable.scope == graph::Variable::Scope::kGlobal &&
         !CellInSight(c, holder.name)) ||
        UsesUnlikeArrays(*c.frame->routine->module))
      continue;
    State before = c.state;
    if (const std::optional<Shape> shape = ShapeFrom(c, attribute.name, node.children[1 - side])) {
      c.session.is_guessing = true;
      Assign(c, variable, NewArrayOf(c, kF64, *shape, Family::kNumPy));
    } else {
      c.state = std::move(before);
    }
  }
}

}  // namespace gnomon::infer
