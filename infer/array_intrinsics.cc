// The intrinsics behind NumPy: one for each primitive of the typed graph, and the views.

#include <algorithm>
#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/broadcast.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/indexing.h"
#include "gnomon/infer/intrinsics.h"
#include "gnomon/infer/layout.h"
#include "gnomon/infer/limits.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/schema.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/ufuncs.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using Args = const Terms&;

const Array& ArrayArgument(const Term& term) { return *term.As<Array>(); }
DType DTypeArgument(const Term& term) { return *term.As<DType>(); }

std::optional<std::vector<int>> AxesArgument(const Term& term) {
  if (!IsStatic(term)) return std::nullopt;
  std::vector<int> axes;
  for (const Dim& axis : ShapeArgument(term)) axes.push_back(static_cast<int>(axis.offset()));
  return axes;
}

// The sizes of arrays that exist need no check that there is room for them.
bool RequireSizes(Context& c, const Term& shape, DType dtype, bool is_view = false) {
  const Shape sizes = ShapeArgument(shape);
  const auto is_size = [&](const Dim& size) {
    return Require(c, AtLeast(size, 0), Code::kBadValue,
                   {"the shape {} has a negative size", {shape}});
  };
  const auto is_of_arrays = [&](const Dim& size) {
    return size.AllSymbols(
        [&](const Symbol& symbol) { return c.SymbolKind(symbol) != SymbolInfo::Kind::kInteger; });
  };
  return std::ranges::all_of(sizes, is_size) &&
         (std::ranges::all_of(sizes, is_of_arrays) || RequireRoom(c, sizes, dtype, is_view));
}

// Runs an operation whose operands may be anything that `numpy.asarray` takes.
Term WithNumericOperands(Context& c, const Terms& operands,
                         absl::FunctionRef<Term(const Terms&)> operation) {
  return DispatchAll(c, operands, [&](Terms known) -> Term {
    const auto other = std::ranges::find_if_not(known, IsNumeric);
    if (other == known.end()) return operation(known);
    *other = CallLibrary(c, "numpy", "asarray", {*other});
    return *other ? WithNumericOperands(c, known, operation) : Term();
  });
}

// elementwise(formula, operand...)
Term Elementwise(Context& c, Args args) {
  const std::optional<ir::Formula> formula = ir::FormulaNamed(StringArgument(args[0]));
  CHECK(formula.has_value()) << "there is no formula " << StringArgument(args[0]);
  // The others give arrays of objects, or compare with one.
  const bool computes = *formula != ir::Formula::kSelect && *formula != ir::Formula::kEqual &&
                        *formula != ir::Formula::kNotEqual;
  if (computes && std::ranges::any_of(args, &Term::is_none))
    return Fail(c, Code::kTypeMismatch, {"this function takes arrays and numbers, not None"});
  GNOMON_LET(result, WithNumericOperands(c, {args.begin() + 1, args.end()}, [&](const Terms& all) {
               return Ufunc(c, *formula, all);
             }));
  // A ufunc gives a tensor for a tensor. `where` is none.
  const auto is_tensor = [&](const Term& term) { return bool(ArrayInside(c, term)); };
  if (*formula == ir::Formula::kSelect || std::ranges::none_of(args, is_tensor)) return result;
  return DispatchAll(c, {result}, [&](const Terms& known) { return NewTensor(c, known[0]); });
}

// convert(x, dtype): a new array laid out like `x`, or a NumPy scalar if `x` is a number.
Term Convert(Context& c, Args args) {
  const ValueId value = ReadAs(c, args[0], DTypeArgument(args[1]));
  if (value == ir::kNoValue) return {};
  const auto* array = args[0].As<Array>();
  if (array == nullptr) return NewScalar(c, value);
  return NewArray(c, c.builder().Apply(ir::Op::kCopy, {value}), LayoutOf(c[array->buffer], *array));
}

Term Item(Context& c, Args args) {
  if (DTypeOf(c, args[0]) == kI64) return Int{*AsIndex(c, args[0])};
  return ToPythonNumber(c, Read(c, args[0]));
}

// full(shape, x): a new array in C order, of the dtype of `x`, which is broadcast.
Term Full(Context& c, Args args) {
  const Shape shape = ShapeArgument(args[0]);
  if (!RequireSizes(c, args[0], DTypeOf(c, args[1])) ||
      !RequireBroadcast(c, ShapeOf(args[1]), shape, {"cannot fill the shape {} with {}", args}))
    return {};
  const ir::Builder b = c.builder();
  const ValueId value = b.View(Read(c, args[1]), BroadcastWindow(c, ShapeOf(args[1]), shape));
  return NewArray(c, ShapeOf(args[1]).empty() ? value : b.Apply(ir::Op::kCopy, {value}));
}

// full_like(a, x): the same, of the shape and layout of `a`.
Term FullLike(Context& c, Args args) {
  const Array& like = ArrayArgument(args[0]);
  GNOMON_LET(filled, Full(c, {TupleOfSizes(like.shape()), args[1]}));
  return NewArray(c, Read(c, filled), LayoutOf(c[like.buffer], like));
}

// Lists the numbers in nested tuples and lists of this shape. False if the nest is anything else.
bool CollectNumbers(const Context& c, const Term& nest, std::span<const Dim> shape,
                    Terms& numbers) {
  if (shape.empty()) return IsNumeric(numbers.emplace_back(nest)) && !nest.Is<Array>();
  const Terms* rows = ElementsOf(c, nest);
  return rows != nullptr && shape.front() == std::ssize(*rows) &&
         std::ranges::all_of(*rows, [&](const Term& row) {
           return CollectNumbers(c, row, shape.subspan(1), numbers);
         });
}

// literal(nest, dtype or None): the array of a regular nest of numbers, in one pass however large.
// None for any other nest, and where a conversion needs a check.
Term Literal(Context& c, Args args) {
  Shape shape;
  for (const Terms* rows = ElementsOf(c, args[0]); rows != nullptr;
       rows = ElementsOf(c, rows->front())) {
    // The limit also ends the descent into a list that holds itself.
    if (rows->empty() || shape.size() == kMaxRank) return None();
    shape.emplace_back(std::ssize(*rows));
  }
  Terms numbers;
  if (shape.empty() || !CollectNumbers(c, args[0], shape, numbers)) return None();
  DType dtype = kBool;
  for (const Term& number : numbers) dtype = Promote(dtype, DTypeOf(c, number));
  if (const auto* wanted = args[1].As<DType>()) {
    if (IsComplex(dtype) && !IsComplex(*wanted)) return None();
    dtype = *wanted;
  }
  const ir::Builder b = c.builder();
  std::vector<ValueId> elements;
  for (const Term& number : numbers) {
    const ValueId value = ReadAs(c, number, dtype);
    if (value == ir::kNoValue) return {};
    elements.push_back(b.Broadcast(value, {1}));
  }
  return NewArray(c, b.Reshape(b.Apply(ir::Op::kConcat, std::move(elements), 0), shape));
}

// element_forms(items): a tuple with a term of each type that the elements have. Of a list whose
// length is known only at run time, these have no values, and serve even if it is empty.
Term ElementForms(Context& c, Args args) {
  if (const Terms* elements = ElementsOf(c, args[0])) return Tuple(*elements);
  const Term element = Load(c, Object(c[args[0].As<Ref>()->id]), 0);
  if (!element) return Tuple({});
  return Tuple(element.Is<Choice>() ? element.As<Choice>()->members : Terms{element});
}

Term BroadcastTo(Context& c, Args args) {
  const Array& array = ArrayArgument(args[0]);
  const Shape shape = ShapeArgument(args[1]);
  if (!RequireSizes(c, args[1], DTypeOf(c, args[0]), /*is_view=*/true) ||
      !RequireBroadcast(c, array.shape(), shape, {"cannot broadcast {} to the shape {}", args}))
    return {};
  Array view = ViewOf(array, BroadcastWindow(c, array.shape(), shape));
  view.access = Array::Access::kReadOnly;
  return view;
}

Term BroadcastTogether(Context& c, Args args) {
  const auto shape = BroadcastShapes(c, ShapeArgument(args[0]), ShapeArgument(args[1]),
                                     {"cannot broadcast the shapes {} and {}", args});
  return shape ? TupleOfSizes(*shape) : Term();
}

// window(a, sizes, axes, starts, steps): the view that `ir::AxisMap` describes. The library has
// checked the bounds.
Term Window(Context& c, Args args) {
  const std::optional<std::vector<int>> axes = AxesArgument(args[2]);
  if (!axes) return NeedsConstant(c, "an axis");
  ir::AxisMap window{.sizes = ShapeArgument(args[1])};
  const Shape starts = ShapeArgument(args[3]);
  const Shape steps = ShapeArgument(args[4]);
  for (size_t k = 0; k < axes->size(); ++k)
    window.indices.push_back({starts[k], (*axes)[k], steps[k]});
  return ViewOf(ArrayArgument(args[0]), window);
}

// section(a, axis, start, count, step): a slice whose bounds the library has checked, so that its
// size is `count` with no clamping.
Term Section(Context& /*c*/, Args args) {
  const int axis = static_cast<int>(IntArgument(args[1]).offset());
  ir::AxisMap window =
      ir::AxisMap::Slice(ShapeOf(args[0]), axis, IntArgument(args[2]), IntArgument(args[3]));
  window.indices[axis].step = IntArgument(args[4]);
  return ViewOf(ArrayArgument(args[0]), window);
}

// reshape_view(a, shape): a view, whether or not strides could describe it. The sizes agree.
Term ReshapeView(Context& /*c*/, Args args) {
  Array view = ArrayArgument(args[0]);
  const Shape shape = ShapeArgument(args[1]);
  view.stages.push_back({shape, ir::AxisMap::Identity(shape)});
  view.access = std::max(view.access, Array::Access::kView);
  return view;
}

// reshape_copy(a, shape): a new array in C order, which costs no copy while neither is written. The
// sizes agree.
Term ReshapeCopy(Context& c, Args args) {
  return NewArray(c, c.builder().Reshape(Read(c, args[0]), ShapeArgument(args[1])));
}

// entangle(a, b): in NumPy the two share elements, and here they do not. Neither can be written.
Term Entangle(Context& c, Args args) {
  for (const Term& array : args) {
    Object buffer = c[ArrayArgument(array).buffer];
    AddDoubts({c.site.span}, buffer.doubts);
    c.state.heap.Set(ArrayArgument(array).buffer, std::move(buffer));
  }
  return None();
}

// strides(a): in elements, or None if the layout is not known.
Term Strides(Context& c, Args args) {
  const Array& array = ArrayArgument(args[0]);
  // Repeated elements that were then reshaped, as in a sliding window, hide their true strides.
  for (const auto& [shape, window] : std::span(array.stages).first(array.stages.size() - 1)) {
    if (!window.IsInjective()) return None();
  }
  const std::optional<Shape> strides = StridesOf(c[array.buffer], array);
  return strides ? TupleOfSizes(*strides) : None();
}

// axis_order(a): the axes from the outermost in memory, or None if the layout is not known.
Term AxisOrder(Context& c, Args args) {
  const Array& array = ArrayArgument(args[0]);
  const Layout layout = LayoutOf(c[array.buffer], array);
  if (!layout.is_known()) return None();
  const std::vector<int> order = layout.Order(array.rank());
  return TupleOfSizes(Shape(order.begin(), order.end()));
}

// laid_out(a, order): a copy whose axes lie in memory in this order, or in an unknown one for None.
Term LaidOut(Context& c, Args args) {
  const Layout layout =
      args[1].is_none() ? Layout::Unknown() : Layout::WithOrder(*AxesArgument(args[1]));
  return NewArray(c, c.builder().Apply(ir::Op::kCopy, {Read(c, args[0])}), layout);
}

// transpose(a, order): the library has checked that it is a permutation.
Term Transpose(Context& c, Args args) {
  const std::optional<std::vector<int>> order = AxesArgument(args[1]);
  if (!order) return NeedsConstant(c, "an axis");
  return ViewOf(ArrayArgument(args[0]), ir::AxisMap::Transpose(ShapeOf(args[0]), *order));
}

// fitted_shape(a, shape): the shape, which has as many elements as `a` once its -1 is resolved.
Term FittedShape(Context& c, Args args) {
  const Phrase phrase{"cannot reshape {} to {}", {args[0], args[1]}};
  const Dim total = Product(ShapeOf(args[0]));
  Shape shape = ShapeArgument(args[1]);
  const auto is_free = [](const Dim& size) { return size.AsConstant().value_or(0) < 0; };
  if (std::ranges::count_if(shape, is_free) > 1)
    return Fail(c, Code::kBadValue, {"only one size of {} can be -1", {args[1]}});
  for (const Dim& size : shape) {
    const Phrase computed{"Gnomon cannot handle a negative size that is computed at run time"};
    if (!is_free(size) && !Require(c, AtLeast(size, 0), Code::kUnsupported, computed)) return {};
  }
  if (const auto free = std::ranges::find_if(shape, is_free); free != shape.end()) {
    *free = 1;
    // The sizes that are factors of the total cancel.
    Dim left = total;
    Dim rest = 1;
    for (const Dim& size : shape) {
      if (!Require(c, NotEqual(size, 0), Code::kShapeMismatch, phrase)) return {};
      const std::optional<Dim> quotient = DivideExactly(left, size);
      left = quotient.value_or(left);
      rest = quotient ? rest : rest * size;
    }
    rest = c.state.facts.Simplify(rest);
    *free = c.state.facts.Simplify(DivideExactly(left, rest).value_or(FloorDiv(left, rest)));
  }
  const Condition same_size =
      Equal(c.state.facts.Simplify(total), c.state.facts.Simplify(Product(shape)));
  if (!c.state.facts.Proves(same_size) &&
      !Require(c, Essence(same_size), Code::kShapeMismatch, phrase))
    return {};
  return TupleOfSizes(shape);
}

// reshape(a, shape, contiguous)
Term ReshapeTo(Context& c, Args args) {
  GNOMON_LET(shape, FittedShape(c, args));
  return Reshape(c, ArrayArgument(args[0]), ShapeArgument(shape), ConstantBool(args[2]) == true);
}

// is_viewable(a, shape): whether strides can describe `a` in that shape, or None if that is open.
Term IsViewable(Context& c, Args args) {
  const auto seams = OpenSeams(c, ArrayArgument(args[0]), ShapeArgument(args[1]));
  if (!seams) return None();
  if (seams->empty()) return Bool(true);
  const auto is_hopeless = [&](const Condition& seam) { return IsHopeless(c, Test(c, seam)); };
  return std::ranges::any_of(*seams, is_hopeless) ? Bool(false) : None();
}

// reduce(kind, a, axes): the axes are ascending, and the library has checked what the kind needs.
Term Reduce(Context& c, Args args) {
  constexpr std::string_view kKinds[] = {"sum", "product", "max", "min", "argmax", "argmin"};
  const auto kind =
      static_cast<ir::Reduction::Kind>(std::ranges::find(kKinds, StringArgument(args[0])) - kKinds);
  const std::optional<std::vector<int>> axes = AxesArgument(args[2]);
  if (!axes) return NeedsConstant(c, "an axis");
  if (kind >= ir::Reduction::Kind::kMax && IsComplex(DTypeOf(c, args[1])))
    return Unsupported(c, "the order of complex numbers");
  const Array& array = ArrayArgument(args[1]);
  const bool is_c_order = LayoutOf(c[array.buffer], array).is_c_order();
  return NewResult(c, c.builder().Reduce(kind, Read(c, args[1]), *axes),
                   is_c_order ? Layout() : Layout::Unknown());
}

// NumPy keeps the order of axes that all the parts agree on, and C order wins a conflict.
Layout JoinedLayout(const Context& c, const Terms& parts) {
  std::optional<Layout> common;
  for (const Term& part : parts) {
    const Array& array = ArrayArgument(part);
    const int64_t unit_axes = std::ranges::count(array.shape(), 1);
    if (unit_axes + 1 >= array.rank()) continue;
    const Layout own = LayoutOf(c[array.buffer], array);
    if (own.is_c_order() && unit_axes == 0) return own;
    const bool is_plain = own.is_c_order() || unit_axes == 0;
    common = is_plain && common.value_or(own) == own ? own : Layout::Unknown();
  }
  return common.value_or(Layout());
}

// concatenate(arrays, axis): the library has checked their ranks and sizes, and given them one
// dtype. None is a choice.
Term Concatenate(Context& c, Args args) {
  const Terms parts = *ElementsOf(c, args[0]);
  std::vector<ValueId> values;
  for (const Term& part : parts) values.push_back(Read(c, part));
  const ValueId whole = c.builder().Apply(ir::Op::kConcat, std::move(values),
                                          static_cast<int>(IntArgument(args[1]).offset()));
  return NewArray(c, whole, JoinedLayout(c, parts));
}

// dispatch_each(f, items, x...): calls `f(items, x...)` on each combination of the items' forms.
Term DispatchEach(Context& c, Args args) {
  return DispatchAll(c, Terms(*ElementsOf(c, args[1])), [&](const Terms& known) {
    Terms arguments(args.begin() + 1, args.end());
    arguments.front() = Tuple(known);
    return Call(c, args[0], {std::move(arguments)});
  });
}

// dtype_facts(dtype): (name, kind, item size).
Term DTypeFacts(Context& /*c*/, Args args) {
  const DType dtype = DTypeArgument(args[0]);
  const char kind = std::string_view("buifc")[static_cast<int>(KindOf(dtype))];
  return Tuple({Text(std::string(NumPyNameOf(dtype))), Text({kind}), Int{SizeOf(dtype)}});
}

Term PromoteAll(Context& c, Args args) {
  return DispatchAll(c, args, [&](const Terms& known) -> Term {
    const bool fits = std::ranges::all_of(
        known, [](const Term& term) { return IsNumeric(term) || term.Is<DType>(); });
    return fits ? Atom(ResultType(c, known)) : Unsupported(c, "the dtype of such a value");
  });
}

constexpr Intrinsic kIntrinsics[] = {
    // Dtypes. `dtype_named` gives None for a name that is not one.
    {"dtype_named", "s",
     [](Context&, Args args) -> Term {
       const std::optional<DType> dtype = DTypeNamed(StringArgument(args[0]));
       return dtype && NumPyNameOf(*dtype) == StringArgument(args[0]) ? Atom(*dtype) : None();
     }},
    {"dtype_facts", "d", DTypeFacts},
    {"result_type", "*", PromoteAll},
    {"is_array", "k", [](Context&, Args args) { return Bool(args[0].Is<Array>()); }},
    {"is_number", "k",
     [](Context&, Args args) { return Bool(args[0].Is<Int>() || args[0].Is<Scalar>()); }},

    // Computing.
    {"elementwise", "s*", Elementwise},
    {"convert", "nd", Convert},
    {"reduce", "saz", Reduce},
    {"matmul", "tt",
     [](Context& c, Args args) {
       return WithNumericOperands(c, args,
                                  [&](const Terms& both) { return MatMul(c, both[0], both[1]); });
     }},
    // The Python number in a scalar, or in an array with no axes.
    {"item", "n", Item},
    // Writes a ufunc's result to its `out` array.
    {"store_result", "an",
     [](Context& c, Args args) {
       return StoreResult(c, ArrayArgument(args[0]), args[1]) ? args[0] : Term();
     }},

    // Making arrays.
    {"full", "zn", Full},
    {"full_like", "an", FullLike},
    {"iota", "i",
     [](Context& c, Args args) {
       return NewArray(
           c, c.builder().Apply(ir::Op::kIota, {}, ir::Type::Array(kI64, {IntArgument(args[0])})));
     }},
    {"concatenate", "pc", Concatenate},
    {"dispatch_each", "tp*", DispatchEach},
    {"literal", "kt", Literal},
    {"element_forms", "k", ElementForms},
    {"reshape_copy", "nz", ReshapeCopy},
    {"laid_out", "ak", LaidOut},

    // Views.
    {"window", "azzzz", Window},
    {"transpose", "az", Transpose},
    {"reshape", "azk", ReshapeTo},
    {"fitted_shape", "az", FittedShape},
    {"is_viewable", "az", IsViewable},
    {"broadcast_to", "az", BroadcastTo},
    {"section", "aciii", Section},
    {"reshape_view", "az", ReshapeView},
    {"entangle", "aa", Entangle},
    {"strides", "a", Strides},
    // complex_part(z, is_imaginary)
    {"complex_part", "ak",
     [](Context&, Args args) -> Term {
       Array view = ArrayArgument(args[0]);
       view.part = ConstantBool(args[1]) == true ? Array::Part::kImag : Array::Part::kReal;
       view.access = std::max(view.access, Array::Access::kView);
       return view;
     }},
    // stand_in(a, copy): the copy, in place of a view of `a`. A write to either is unsupported.
    {"stand_in", "aa",
     [](Context& c, Args args) {
       CastDoubt(c, ArrayArgument(args[0]), ArrayArgument(args[1]));
       return args[1];
     }},
    {"axis_order", "a", AxisOrder},

    // Sizes.
    {"count_true", "a", [](Context& c, Args args) { return CountTrue(c, args[0]); }},
    {"broadcast_shapes", "zz", BroadcastTogether},
    // Whether a comparison of sizes is false for all large, unrelated values of the declared ones.
    {"is_hopeless", "k", [](Context& c, Args args) { return Bool(IsHopeless(c, args[0])); }},
};

}  // namespace

std::span<const Intrinsic> ArrayIntrinsics() { return kIntrinsics; }

}  // namespace gnomon::infer
