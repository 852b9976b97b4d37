// A batch runs the instructions of its own path, and by default those of the widest that the processor has.
#include "proofs/split_properties.hpp"

#include <assay/contracts.hpp>

namespace aliquot::proofs {

ASSAY_PROOF(proof_complete_paths_follow_the_processor) {
    const bool has_avx512 = __builtin_cpu_supports("avx512f");
    const bool has_avx2 = __builtin_cpu_supports("avx2");
    const auto path = assay::any<BatchPath>();
    assay::check(is_available(path) == (path == BatchPath::portable || (path == BatchPath::avx512 && has_avx512) ||
                                        (path == BatchPath::avx2 && has_avx2)));
    assay::check(best_batch_path() == (has_avx512 ? BatchPath::avx512
                                       : has_avx2 ? BatchPath::avx2
                                                  : BatchPath::portable));
}

BatchPath taken = BatchPath::portable;

template <BatchPath Path>
void take(detail::Batch) noexcept {
    taken = Path;
}

// Every path gives the same parts, so only stubs can tell which one ran.
ASSAY_PROOF(proof_complete_batch_takes_its_path) {
    assay::stub<&detail::split_avx512, &take<BatchPath::avx512>>();
    assay::stub<&detail::split_avx2, &take<BatchPath::avx2>>();
    const Plan plan = checked_plan<1>({10'000});
    const auto path = assay::any<BatchPath>();
    assay::assume(is_available(path));
    const std::array<std::int64_t, 16> amounts{};
    std::array<std::int64_t, 16> parts;
    assay::check(plan.split_batch(amounts, parts, path) == Status::ok);
    assay::check(taken == path);
}

} // namespace aliquot::proofs
