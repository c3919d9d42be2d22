#include "gnomon/infer/deep_stack.h"

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <new>

namespace gnomon::infer {
namespace {

// Only the pages that are touched cost anything, but all count against a cap on addresses.
constexpr size_t kStackBytes = size_t{1} << 28;
constexpr size_t kReserveBytes = kStackBytes / 2;

thread_local uintptr_t low_mark = 0;

uintptr_t Here() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

struct Job {
  absl::FunctionRef<absl::Status()> task;
  absl::Status status;
};

void* Run(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  low_mark = Here() - (kStackBytes - kReserveBytes);
  try {
    job.status = job.task();
  } catch (const std::bad_alloc&) {
    job.status = absl::ResourceExhaustedError("there is not enough memory to analyse the program");
  }
  return nullptr;
}

}  // namespace

absl::Status RunWithDeepStack(absl::FunctionRef<absl::Status()> task) {
  Job job{task};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, Run, &job);
  pthread_attr_destroy(&attributes);
  if (error != 0) return absl::ResourceExhaustedError("cannot start a thread for inference");
  pthread_join(thread, nullptr);
  return job.status;
}

bool IsStackLow() { return Here() < low_mark; }

}  // namespace gnomon::infer
