#include "imaging/fft_plan.hpp"

#include <fftw3.h>

#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "flyaway/error.hpp"

namespace flyaway {
namespace {

using Plan = std::shared_ptr<fftwf_plan_s>;
constexpr size_t mostPlans = 256;

/// FFTW's planner is not thread-safe, and that includes destroying a plan.
std::recursive_mutex plannerMutex;

fftwf_plan makePlan(const Transform& t, float* input, float* output) {
    // Measuring would take seconds, and could choose another algorithm, with other rounding, on each run.
    constexpr unsigned flags = FFTW_ESTIMATE;
    auto* complexInput = reinterpret_cast<fftwf_complex*>(input);
    auto* complexOutput = reinterpret_cast<fftwf_complex*>(output);
    const fftwf_iodim signal{t.length, t.stride, t.stride};
    const fftwf_iodim batch{t.count, t.inputDistance, t.outputDistance};
    if (t.kind == Transform::RealToComplex)
        return fftwf_plan_guru_dft_r2c(1, &signal, 1, &batch, input, complexOutput, flags);
    if (t.kind == Transform::ComplexToReal)
        return fftwf_plan_guru_dft_c2r(1, &signal, 1, &batch, complexInput, output, flags);
    const int sign = t.kind == Transform::Forward ? FFTW_FORWARD : FFTW_BACKWARD;
    return fftwf_plan_guru_dft(1, &signal, 1, &batch, complexInput, complexOutput, sign, flags);
}

/// A plan serves any arrays that are aligned as its first ones were.
Plan planFor(const Transform& transform, float* input, float* output) {
    const std::scoped_lock lock(plannerMutex);
    static std::map<std::tuple<Transform, int, int, bool>, Plan> plans;
    if (plans.size() > mostPlans) plans.clear();
    Plan& plan = plans[{transform, fftwf_alignment_of(input), fftwf_alignment_of(output), input == output}];
    if (!plan) {
        plan = Plan(makePlan(transform, input, output), [](fftwf_plan old) {
            const std::scoped_lock destroying(plannerMutex);
            fftwf_destroy_plan(old);
        });
    }
    if (!plan) throw Error("FFTW has no plan for a transform of length " + std::to_string(transform.length) + ".");
    return plan;
}

} // namespace

void Transform::operator()(const void* input, void* output) const {
    auto* from = static_cast<float*>(const_cast<void*>(input));
    auto* to = static_cast<float*>(output);
    const Plan plan = planFor(*this, from, to);
    if (kind == RealToComplex) {
        fftwf_execute_dft_r2c(plan.get(), from, reinterpret_cast<fftwf_complex*>(to));
    } else if (kind == ComplexToReal) {
        fftwf_execute_dft_c2r(plan.get(), reinterpret_cast<fftwf_complex*>(from), to);
    } else {
        fftwf_execute_dft(plan.get(), reinterpret_cast<fftwf_complex*>(from), reinterpret_cast<fftwf_complex*>(to));
    }
}

} // namespace flyaway
