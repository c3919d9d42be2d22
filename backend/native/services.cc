#include "gnomon/backend/native/services.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/backend/breakpoint.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/format.h"
#include "gnomon/core/number.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/core/tensor.h"
#include "gnomon/runtime/accumulate.h"
#include "gnomon/runtime/matmul.h"
#include "gnomon/runtime/routine.h"

namespace gnomon::native {

void Enter(Call& call, EntryPoint entry, const runtime::Slot* arguments, runtime::Slot* results) {
  if (setjmp(call.escape) == 0) entry(&call, arguments, results);  // NOLINT(cert-err52-cpp)
}

namespace services {
namespace {

// Slow iterations are polled one by one and quick ones in batches. The cap bounds the wait when
// they turn slow.
constexpr auto kTimeBetweenPolls = std::chrono::milliseconds(1);
constexpr int64_t kMaxFuel = 1024;

// The jump runs no destructors, so the message is made and dropped before it.
[[noreturn]] void Escape(Call* call, int64_t site, Code code,
                         absl::FunctionRef<std::string()> message) {
  call->fault = ProgramFault(Diagnostic(code, call->sites[site].node->span, message()));
  std::longjmp(call->escape, 1);  // NOLINT(cert-err52-cpp)
}

[[noreturn]] void OutOfMemory(Call* call, int64_t site) {
  Escape(call, site, Code::kOutOfMemory, [] { return "cannot allocate the result"; });
}

Object* Require(Call* call, int64_t site, Object* allocated) {
  if (allocated == nullptr) OutOfMemory(call, site);
  return allocated;
}

std::string TypeName(DType dtype, std::span<const int64_t> sizes) {
  return absl::StrCat(NameOf(dtype), "[", absl::StrJoin(sizes, ", "), "]");
}

std::vector<Tensor> ShownAt(const Site& site, const Slot* shown) {
  std::vector<Tensor> operands;
  const bool is_check = site.node->op == ir::Op::kCheck;
  for (const ir::ValueId value : std::span(site.node->operands).subspan(is_check ? 1 : 0)) {
    const ir::Type& type = site.function->TypeOf(value);
    const Slot* slot = shown++;
    if (type.is_scalar()) {
      operands.push_back(Tensor::Of(Number::Load(type.dtype(), slot)));
      continue;
    }
    Object* array = *reinterpret_cast<Object* const*>(slot);
    const std::span<const int64_t> sizes = array->sizes();
    operands.push_back(Tensor::Borrow(type.dtype(), {sizes.begin(), sizes.end()}, array->data));
  }
  return operands;
}

std::string MessageAt(const Site& site, const Slot* shown) {
  return Interpolate(site.node->get<ir::Message>().text, ShownAt(site, shown));
}

absl::Status TryPause(Call* call, const Site& site, Slot* slots) {
  std::vector<Tensor> values = ShownAt(site, slots);
  GNOMON_ASSIGN_OR_RETURN(const bool replaced, RunBreakpoint(*site.node, values, call->options));
  Number::Of(replaced).Store(&slots[values.size()]);
  for (size_t i = 0; replaced && i < values.size(); ++i) {
    if (values[i].rank() == 0) {
      values[i].At(0).Store(&slots[i]);
      continue;
    }
    Object* array = runtime::NewArray(call->heap, values[i].dtype(), values[i].sizes());
    if (array == nullptr) return absl::ResourceExhaustedError("cannot allocate the result");
    std::copy_n(static_cast<const char*>(values[i].data()), values[i].byte_size(),
                static_cast<char*>(array->data));
    runtime::Release(call->heap, std::exchange(*reinterpret_cast<Object**>(&slots[i]), array));
  }
  return absl::OkStatus();
}

// False once it has recorded a fault.
bool TryRoutine(Call* call, const Site& site, Object* result, std::span<void* const> addresses,
                const int64_t* layout) {
  const size_t rank = result->rank;
  const size_t count = site.node->operands.size();
  const DType dtype = site.function->TypeOf(site.node->operands[0]).dtype();
  std::array<runtime::StridedArray, runtime::kMaxRoutineOperands> operands{};
  for (size_t i = 0; i < count; ++i, layout += 2 * rank) {
    operands[i] = {dtype, addresses[i], {layout, rank}, {layout + rank, rank}};
  }
  call->fault =
      runtime::RunRoutine(site.node->get<ir::RoutineCall>().routine, {operands.data(), count},
                          {result->dtype(), result->data, result->sizes()}, &call->pool);
  if (absl::IsResourceExhausted(call->fault)) {
    call->fault = ProgramFault(
        Diagnostic(Code::kOutOfMemory, site.node->span, std::string(call->fault.message())));
  }
  return call->fault.ok();
}

}  // namespace

void Retain(Object* object) { runtime::Retain(object); }

void Release(Call* call, Object* object) { runtime::Release(call->heap, object); }

Object* Unshare(Call* call, int64_t site, Object* object) {
  return Require(call, site, runtime::Unshare(call->heap, object));
}

Object* Accumulate(Call* call, int64_t site, Object* a, Object* b) {
  const runtime::Accumulation outcome = runtime::Accumulate(call->heap, a, b);
  if (outcome == runtime::Accumulation::kOutOfMemory) OutOfMemory(call, site);
  if (outcome == runtime::Accumulation::kMismatch) {
    Escape(call, site, Code::kShapeMismatch,
           [] { return "cannot add gradients of unlike shapes"; });
  }
  return a;
}

Object* NewArray(Call* call, int64_t site, int64_t dtype, int64_t rank, const int64_t* sizes) {
  const std::span shape(sizes, rank);
  Object* array = runtime::NewArray(call->heap, static_cast<DType>(dtype), shape);
  if (array != nullptr) return array;
  Escape(call, site, Code::kOutOfMemory,
         [&] { return "cannot allocate " + TypeName(static_cast<DType>(dtype), shape); });
}

Object* CopyRim(Call* call, int64_t site, Object* array, const int64_t* box) {
  if (array == nullptr) return array;
  const size_t rank = array->rank;
  return Require(call, site, runtime::CopyRim(call->heap, *array, {box, rank}, {box + rank, rank}));
}

Object* Reshape(Call* call, int64_t site, Object* array, int64_t rank, const int64_t* sizes) {
  return Require(call, site, runtime::Reshape(call->heap, array, std::span(sizes, rank)));
}

Object* Open(Call* call, int64_t site, Object* array, int64_t dtype, int64_t rank,
             const int64_t* sizes) {
  if (array == nullptr) {
    array = NewArray(call, site, dtype, rank, sizes);
    std::memset(array->data, 0, array->length * SizeOf(array->dtype()));
  }
  const std::span expected(sizes, rank);
  const auto agree = [](int64_t have, int64_t want) { return have == std::max<int64_t>(want, 0); };
  if (std::ranges::equal(array->sizes(), expected, agree)) return array;
  Escape(call, site, Code::kShapeMismatch, [&] {
    return absl::StrCat("expected an array of sizes [", absl::StrJoin(expected, ", "),
                        "], but got ", TypeName(array->dtype(), array->sizes()));
  });
}

void MatMul(Call* call, int64_t site, Object* result, void* a, void* b, const int64_t* layout) {
  const size_t rank = result->rank;
  const runtime::Product product = {
      .dtype = result->dtype(),
      .sizes = result->sizes(),
      .inner = layout[0],
      .a = {a, {layout + 1, rank}},
      .b = {b, {layout + 1 + rank, rank}},
      .result = result->data,
      .flushes = call->sites[site].node->span.pass == ir::Pass::kBackward};
  if (!runtime::MatMul(product, *call->blas, call->pool, call->heap)) OutOfMemory(call, site);
}

void RunRoutine(Call* call, int64_t site, Object* result, void* first, void* second, void* third,
                const int64_t* layout) {
  void* const addresses[] = {first, second, third};
  if (TryRoutine(call, call->sites[site], result, addresses, layout)) return;
  std::longjmp(call->escape, 1);  // NOLINT(cert-err52-cpp)
}

Object* Reserve(Call* call, int64_t site, Object* list, int64_t tag, int64_t index) {
  return Require(call, site, runtime::Reserve(call->heap, list, tag, index));
}

Object* Truncate(Call* call, int64_t site, Object* list, int64_t count) {
  return list == nullptr ? list : Require(call, site, runtime::Truncate(call->heap, list, count));
}

Object* NewRecord(Call* call, int64_t site, const runtime::Tag* tags, int64_t count) {
  return Require(call, site, runtime::NewRecord(call->heap, std::span(tags, count)));
}

void ParallelFor(Call* call, runtime::LoopBody<void> body, const void* arguments, int64_t extent,
                 int64_t grain, int64_t work) {
  runtime::ParallelFor(call->pool, {extent, grain, work}, body, arguments);
}

void ParallelBands(Call* call, runtime::LoopBody<void> body, const void* arguments, int64_t extent,
                   int64_t grain, int64_t work) {
  const int64_t grains = std::max<int64_t>(extent - 1, 0) / (grain * call->pool.threads()) + 1;
  runtime::ParallelFor(call->pool, {extent, grains * grain, work}, body, arguments);
}

double ParallelSum(Call* call, runtime::LoopBody<double> body, const void* arguments,
                   int64_t extent, int64_t grain, int64_t work) {
  return runtime::ParallelSum(call->pool, {extent, grain, work}, body, arguments);
}

void Poll(Call* call) {
  if (!call->options.MayStop()) {
    call->fuel = INT64_MAX;
    return;
  }
  const auto now = std::chrono::steady_clock::now();
  const bool is_early = now - std::exchange(call->last_poll, now) < kTimeBetweenPolls;
  call->fuel = call->last_refill = is_early ? std::min(4 * call->last_refill, kMaxFuel) : 1;
  call->fault = call->options.Poll();
  if (!call->fault.ok()) std::longjmp(call->escape, 1);  // NOLINT(cert-err52-cpp)
}

void CheckStack(Call* call, int64_t site) {
  if (--call->fuel == 0) Poll(call);
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) >= call->stack_limit) return;
  Escape(call, site, Code::kRecursion, [] { return "maximum recursion depth exceeded"; });
}

void Fail(Call* call, int64_t site, const Slot* shown) {
  Escape(call, site, call->sites[site].node->get<ir::Message>().code,
         [&] { return MessageAt(call->sites[site], shown); });
}

void Print(Call* call, int64_t site, const Slot* shown) {
  call->options.Print(MessageAt(call->sites[site], shown));
}

void Pause(Call* call, int64_t site, Slot* values) {
  call->fault = TryPause(call, call->sites[site], values);
  if (absl::IsResourceExhausted(call->fault)) OutOfMemory(call, site);
  if (!call->fault.ok()) std::longjmp(call->escape, 1);  // NOLINT(cert-err52-cpp)
}

void Convert(Slot* element, int64_t from, int64_t to) {
  Number::Load(static_cast<DType>(from), element).ConvertTo(static_cast<DType>(to)).Store(element);
}

}  // namespace services
}  // namespace gnomon::native
