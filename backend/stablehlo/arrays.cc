#include "gnomon/backend/stablehlo/arrays.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/backend/stablehlo/elementwise.h"
#include "gnomon/core/routine.h"

namespace gnomon::stablehlo {
namespace {

using Kind = ir::Reduction::Kind;

// As in NumPy, halves are summed in single precision; and booleans have no arithmetic of their own.
DType AccumulatorFor(DType dtype) { return dtype == kF16 ? kF32 : dtype == kBool ? kI64 : dtype; }

Sizes KeptAxes(int rank, const std::vector<int>& reduced) {
  Sizes kept;
  for (int axis = 0; axis < rank; ++axis) {
    if (std::ranges::count(reduced, axis) == 0) kept.push_back(axis);
  }
  return kept;
}

Array ReduceBy(std::string_view op, const Array& x, const Array& identity,
               const std::vector<int>& axes) {
  Sizes sizes;
  for (const int64_t axis : KeptAxes(x.rank(), axes)) sizes.push_back(x.sizes[axis]);
  return x.writer->Emit("reduce", {x, identity}, x.dtype, std::move(sizes),
                        "dimensions = " + ArrayAttribute(Sizes(axes.begin(), axes.end())),
                        Combiner(x, op));
}

Array Extremum(const Array& x, bool is_max, const std::vector<int>& axes) {
  Array identity = Like(x, is_max ? -INFINITY : INFINITY);
  if (IsInteger(x.dtype)) {
    const IntegerRange range = RangeOf(x.dtype);
    const int64_t highest = x.dtype == kU64 ? -1 : range.highest;
    identity = Convert(x.writer->Int(is_max ? range.lowest : highest), x.dtype);
  }
  return ReduceBy(is_max ? "maximum" : "minimum", x, identity, axes);
}

// The least position at which the extremum, or a NaN, stands.
Array ArgExtremum(const Array& x, bool is_max, const std::vector<int>& axes) {
  Writer& writer = *x.writer;
  const Array best = Broadcast(Extremum(x, is_max, axes), x.sizes, KeptAxes(x.rank(), axes));
  Array position = writer.Int(0);
  for (const int axis : axes) {
    position = position * writer.Int(x.sizes[axis]) + Iota(writer, x.sizes, axis);
  }
  return Extremum(Select((x == best) | IsNan(x), position, writer.Int(INT64_MAX)), false, axes);
}

Array ArgSort(const Array& x) {
  Writer& writer = *x.writer;
  const Arrays keys = {writer.Fresh(x.dtype, {}), writer.Fresh(x.dtype, {}), writer.Fresh(kI64, {}),
                       writer.Fresh(kI64, {})};
  const std::string precedes = writer.Region(
      keys, [&] { return Arrays{(keys[0] < keys[1]) | (IsNan(keys[0]) < IsNan(keys[1]))}; });
  const Arrays sorted = {writer.Fresh(x.dtype, x.sizes), writer.Fresh(kI64, x.sizes)};
  writer.Define(sorted, "sort", {x, Iota(writer, x.sizes, x.rank() - 1)},
                absl::StrCat("dimension = ", x.rank() - 1, " : i64, is_stable = true"), precedes);
  return sorted[1];
}

// StableHLO divides an inverse transform by its length.
Array Fourier(Routine routine, const Array& x, const Sizes& sizes) {
  constexpr std::string_view kTypes[] = {"FFT", "IFFT", "RFFT", "IRFFT"};
  const bool is_inverse = routine == Routine::kInverseFft || routine == Routine::kInverseRealFft;
  const int64_t length = is_inverse ? sizes.back() : x.sizes.back();
  const Array result = x.writer->Emit(
      "fft", {x},
      routine == Routine::kInverseRealFft ? RealPartOf(x.dtype) : Promote(x.dtype, kC64), sizes,
      absl::StrCat("fft_type = #stablehlo<fft_type ",
                   kTypes[static_cast<int>(routine) - static_cast<int>(Routine::kFft)],
                   ">, fft_length = ", ArrayAttribute({&length, 1})));
  return is_inverse ? result * Like(result, static_cast<double>(length)) : result;
}

// StableHLO leaves the upper triangle open, and tells of a failure by NaN where we have zero.
Array Cholesky(const Array& a) {
  Writer& writer = *a.writer;
  const Array factor = writer.Emit("cholesky", {a}, a.dtype, a.sizes, "lower = true");
  const Array is_upper = Iota(writer, a.sizes, a.rank() - 2) < Iota(writer, a.sizes, a.rank() - 1);
  return Select(is_upper | IsNan(factor), Like(a, 0), factor);
}

Array SolveTriangular(const Array& a, const Array& b, bool is_lower) {
  return a.writer->Emit("triangular_solve", {a, b}, b.dtype, b.sizes,
                        absl::StrCat("left_side = true, lower = ", is_lower ? "true" : "false",
                                     ", unit_diagonal = false, "
                                     "transpose_a = #stablehlo<transpose NO_TRANSPOSE>"));
}

}  // namespace

Array Iota(Writer& writer, Sizes sizes, int axis) {
  return writer.Emit("iota", {}, kI64, std::move(sizes),
                     absl::StrCat("iota_dimension = ", axis, " : i64"));
}

Array Reshape(const Array& x, Sizes sizes) {
  if (x.sizes == sizes) return x;
  if (x.constant) return x.writer->Constant(*x.constant, std::move(sizes));
  return x.writer->Emit("reshape", {x}, x.dtype, std::move(sizes));
}

Array Concat(const Arrays& parts, int axis) {
  Sizes sizes = parts.front().sizes;
  for (const Array& part : std::span(parts).subspan(1)) sizes[axis] += part.sizes[axis];
  return parts.front().writer->Emit("concatenate", parts, parts.front().dtype, std::move(sizes),
                                    absl::StrCat("dimension = ", axis, " : i64"));
}

Array Pad(const Array& x, Sizes sizes) {
  if (x.sizes == sizes) return x;
  if (x.constant == Like(x, 0).constant) return x.writer->Zeros(x.dtype, std::move(sizes));
  Sizes added = sizes;
  for (int axis = 0; axis < x.rank(); ++axis) added[axis] -= x.sizes[axis];
  const std::string none = ArrayAttribute(Sizes(x.rank()));
  return x.writer->Emit("pad", {x, Like(x, 0)}, x.dtype, std::move(sizes),
                        absl::StrCat("edge_padding_low = ", none, ", edge_padding_high = ",
                                     ArrayAttribute(added), ", interior_padding = ", none));
}

Array Reduce(const Array& x, const ir::Reduction& reduction) {
  const auto& [kind, axes] = reduction;
  const Array wide = Convert(x, AccumulatorFor(x.dtype));
  switch (kind) {
    case Kind::kSum:
      return Convert(ReduceBy("add", wide, Like(wide, 0), axes), x.dtype);
    case Kind::kProduct:
      return Convert(ReduceBy("multiply", wide, Like(wide, 1), axes), x.dtype);
    case Kind::kMax:
    case Kind::kMin:
      return Convert(Extremum(wide, kind == Kind::kMax, axes), x.dtype);
    default:
      return ArgExtremum(wide, kind == Kind::kArgMax, axes);
  }
}

Array MatMul(const Array& a, const Array& b) {
  Sizes batch(a.rank() - 2);
  std::iota(batch.begin(), batch.end(), 0);
  const std::string axes = absl::StrJoin(batch, ", ");
  Sizes sizes = a.sizes;
  sizes.back() = b.sizes.back();
  const DType wide = AccumulatorFor(a.dtype);
  // By default an accelerator may round single precision to less.
  const std::string attributes = absl::StrCat(
      "dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [", axes,
      "], rhs_batching_dimensions = [", axes, "], lhs_contracting_dimensions = [", a.rank() - 1,
      "], rhs_contracting_dimensions = [", a.rank() - 2,
      "]>, precision_config = [#stablehlo<precision HIGHEST>, #stablehlo<precision HIGHEST>]");
  return Convert(a.writer->Emit("dot_general", {Convert(a, wide), Convert(b, wide)}, wide,
                                std::move(sizes), attributes),
                 a.dtype);
}

bool HasRoutine(Routine routine) {
  return TakesVectors(routine) || routine == Routine::kCholesky ||
         routine == Routine::kSolveLower || routine == Routine::kSolveUpper;
}

Array RunRoutine(Routine routine, const Arrays& operands, const Sizes& sizes) {
  if (IsFourierTransform(routine)) return Fourier(routine, operands[0], sizes);
  if (routine == Routine::kArgSort) return ArgSort(operands[0]);
  if (routine == Routine::kCholesky) return Cholesky(operands[0]);
  return SolveTriangular(operands[0], operands[1], routine == Routine::kSolveLower);
}

std::string Combiner(const Array& like, std::string_view op) {
  Writer& writer = *like.writer;
  const Arrays pair = {writer.Fresh(like.dtype, {}), writer.Fresh(like.dtype, {})};
  return writer.Region(
      pair, [&] { return Arrays{op.empty() ? pair[1] : writer.Emit(op, pair, like.dtype, {})}; });
}

}  // namespace gnomon::stablehlo
