#pragma once

namespace graze::gd {

/// A memory barrier on every thread of the process at once.
class ProcessBarrier {
public:
    /// Null on a system that has none.
    [[nodiscard]] static ProcessBarrier* of_system();

    /// Does the slow part of the first `run`, for a caller that holds nobody up yet.
    virtual void prepare() {}
    /// False if the system refused, as a sandbox or a lack of memory can make it.
    [[nodiscard]] virtual bool run() = 0;

protected:
    ~ProcessBarrier() = default;
};

}  // namespace graze::gd
