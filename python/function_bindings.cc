#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "gnomon/backend/catalogue.h"
#include "gnomon/debug/find_nan.h"
#include "gnomon/debug/stages.h"
#include "gnomon/python/bindings.h"
#include "gnomon/python/cache.h"
#include "gnomon/python/errors.h"
#include "gnomon/python/interpreter.h"

namespace gnomon::python {
namespace {

// The base of `gnomon.Function`. A call goes from CPython's slot straight to the cache.
struct Callable {
  nb::object callee;
  nb::object cache;
  CacheCounts counts;
};

PyObject* Call(PyObject* self, PyObject* arguments, PyObject* keywords) {
  try {
    Callable& callable = *nb::inst_ptr<Callable>(self);
    if (!nb::inst_ready(self) || !callable.cache.is_valid()) {
      throw std::runtime_error("this compiled function is not initialized");
    }
    Cache& cache = *nb::inst_ptr<Cache>(callable.cache);
    return cache.Call(callable.callee, arguments, keywords, callable.counts).release().ptr();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const nb::builtin_exception& error) {
    PyErr_SetString(PyExc_TypeError, error.what());
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

int TraverseCallable(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  if (!nb::inst_ready(self)) return 0;
  Py_VISIT(nb::inst_ptr<Callable>(self)->callee.ptr());
  Py_VISIT(nb::inst_ptr<Callable>(self)->cache.ptr());
  return 0;
}

int ClearCallable(PyObject* self) {
  if (nb::inst_ready(self)) std::exchange(*nb::inst_ptr<Callable>(self), {});
  return 0;
}

int TraverseCache(PyObject* self, visitproc visit, void* arg) {
  Py_VISIT(Py_TYPE(self));
  return nb::inst_ready(self) ? nb::inst_ptr<Cache>(self)->Traverse(visit, arg) : 0;
}

int ClearCache(PyObject* self) {
  if (nb::inst_ready(self)) nb::inst_ptr<Cache>(self)->Clear();
  return 0;
}

// The target of `gnomon.find_nan`.
constexpr std::string_view kNanFinder = "find-nan";

// From pairs of a name and a value.
Limits LimitsOf(const nb::tuple& settings) {
  Limits limits;
  for (const nb::handle setting : settings) {
    const absl::Status status = limits.Set(TextOf(setting[0]), nb::cast<int64_t>(setting[1]));
    if (!status.ok()) throw nb::value_error(std::string(status.message()).c_str());
  }
  return limits;
}

Pipeline PipelineFor(const char* backend, int threads, const char* device,
                     const nb::tuple& settings) {
  const Limits limits = LimitsOf(settings);
  if (backend == kNanFinder) {
    return debug::WithWholeArrays(Pipeline::For(debug::NanFinder()))
        .Without("optimize")
        .WithLimits(limits);
  }
  const auto found = FindBackend(backend, {.threads = threads, .device = device});
  if (!found.ok()) RaiseStatic(found.status(), {}, nb::list());
  return Pipeline::For(*found).WithLimits(limits);
}

}  // namespace

void BindFunctions(nb::module_& module) {
  const nb::class_<Pipeline> pipeline(module, "Pipeline");
  module.def("pipeline_for", &PipelineFor);

  static const PyType_Slot kCacheSlots[] = {
      {Py_tp_traverse, reinterpret_cast<void*>(TraverseCache)},
      {Py_tp_clear, reinterpret_cast<void*>(ClearCache)},
      {}};
  nb::class_<Cache>(module, "Cache", nb::type_slots(kCacheSlots))
      .def(nb::init<Pipeline>())
      .def("__len__", &Cache::size)
      .def("clear", &Cache::Clear);

  static const PyType_Slot kCallableSlots[] = {
      {Py_tp_call, reinterpret_cast<void*>(Call)},
      {Py_tp_traverse, reinterpret_cast<void*>(TraverseCallable)},
      {Py_tp_clear, reinterpret_cast<void*>(ClearCallable)},
      {}};
  nb::class_<Callable>(module, "Callable", nb::is_generic(), nb::type_slots(kCallableSlots))
      .def("__init__",
           [](Callable* self, nb::handle callee, nb::handle_t<Cache> cache) {
             new (self) Callable{nb::borrow(callee), nb::borrow(cache)};
           })
      .def_ro("_callee", &Callable::callee)
      .def_ro("_cache", &Callable::cache)
      .def("_counts",
           [](const Callable& self) {
             return nb::make_tuple(self.counts.hits, self.counts.compilations);
           })
      .def("_reset_counts", [](Callable& self) { self.counts = {}; });
}

}  // namespace gnomon::python
