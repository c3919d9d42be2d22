#ifndef GNOMON_BACKEND_CALL_OPTIONS_H_
#define GNOMON_BACKEND_CALL_OPTIONS_H_

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <string_view>

#include "absl/status/status.h"

namespace gnomon {

struct Breakpoint;  // See breakpoint.h.

// How one call meets the world. The functions run on the calling thread, and must not throw.
struct CallOptions {
  // Asked now and then in loops and recursions, but not within one operation on arrays. Once it
  // holds, the call ends as `absl::StatusCode::kCancelled` and writes to no argument.
  std::function<bool()> should_stop;
  // The same, from this moment on; the call then ends as `absl::StatusCode::kDeadlineExceeded`.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  // What a call on `native` may hold at once. Beyond it, the call fails as `out-of-memory`.
  int64_t memory_bytes = INT64_MAX;
  // Takes what the program prints, in place of standard output.
  std::function<void(std::string_view)> print;
  // Called at each `gnomon.breakpoint` whose condition holds. A failure ends the call, as cancelled
  // unless it is a program fault. Without a handler, a breakpoint does nothing.
  std::function<absl::Status(Breakpoint&)> on_breakpoint;

  // For backends.
  bool MayStop() const { return should_stop || deadline; }
  absl::Status Poll() const {
    if (deadline && std::chrono::steady_clock::now() >= *deadline) {
      return absl::DeadlineExceededError("the call ran out of time");
    }
    return should_stop && should_stop() ? absl::CancelledError("the call was stopped")
                                        : absl::OkStatus();
  }
  void Print(std::string_view text) const {
    if (print) return print(text);
    std::fwrite(text.data(), 1, text.size(), stdout);
  }
};

}  // namespace gnomon

#endif  // GNOMON_BACKEND_CALL_OPTIONS_H_
