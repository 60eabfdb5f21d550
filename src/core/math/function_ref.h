#pragma once

namespace replicast {

// A borrowed callable. It lets Boost's solvers stay behind a .cpp file without the allocation of
// std::function. The callable must outlive the reference, so use it for parameters only.
template <class Signature>
class FunctionRef;

template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable) noexcept
      : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

using RealFunction = FunctionRef<double(double)>;

}  // namespace replicast
